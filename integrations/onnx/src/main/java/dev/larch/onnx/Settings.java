package dev.larch.onnx;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * The objects, strings, integers and flags of one of a model's JSON files. It uses Jackson's streaming parser alone,
 * since loading its object mapper would take longer than loading the model.
 */
record Settings(String source, Map<String, Object> values) {
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    static Settings parse(String source, byte[] json) {
        try (JsonParser parser = JSON.createParser(json)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new IllegalArgumentException(source + " should hold a JSON object.");
            }
            return object(source, parser);
        } catch (IOException e) {
            String cause = e instanceof JsonProcessingException syntax ? syntax.getOriginalMessage() : e.getMessage();
            throw new IllegalArgumentException(source + " is cut short or is not JSON: " + cause, e);
        }
    }

    private static Settings object(String source, JsonParser parser) throws IOException {
        Map<String, Object> values = new HashMap<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            switch (parser.nextToken()) {
                case START_OBJECT -> values.put(name, object(source, parser));
                case VALUE_STRING -> values.put(name, parser.getText());
                case VALUE_NUMBER_INT -> values.put(name, parser.getNumberValue());
                case VALUE_TRUE, VALUE_FALSE -> values.put(name, parser.getBooleanValue());
                default -> parser.skipChildren();
            }
        }
        return new Settings(source, values);
    }

    boolean has(String name) {
        return values.containsKey(name);
    }

    Settings section(String name) {
        return values.get(name) instanceof Settings section ? section : new Settings(source, Map.of());
    }

    String text(String name, String otherwise) {
        return values.get(name) instanceof String text ? text : otherwise;
    }

    boolean flag(String name, boolean otherwise) {
        return values.get(name) instanceof Boolean flag ? flag : otherwise;
    }

    int number(String name, int otherwise) {
        return values.get(name) instanceof Integer number ? number : otherwise;
    }

    int number(String name) {
        if (values.get(name) instanceof Integer number && number >= 0) {
            return number;
        }
        throw new IllegalArgumentException(source + " should give a number for \"" + name + "\", as BERT's does.");
    }
}
