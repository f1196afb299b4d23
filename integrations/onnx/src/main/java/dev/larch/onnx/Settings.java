package dev.larch.onnx;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An object in one of a model's JSON files. It uses Jackson's streaming parser alone,
 * since loading its object mapper would take longer than loading the model.
 */
record Settings(String source, Map<String, Object> values) {
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .build();

    /** A file that holds an array has it under this name. */
    static final String ITEMS = "items";

    static Settings none(String source) {
        return new Settings(source, Map.of());
    }

    static Settings parse(String source, byte[] json) {
        try (JsonParser parser = JSON.createParser(json)) {
            Object value = parser.nextToken() == null ? null : value(source, parser);
            if (value instanceof Settings object) {
                return object;
            }
            if (value instanceof List<?>) {
                return new Settings(source, Map.of(ITEMS, value));
            }
            throw new IllegalArgumentException(source + " should hold a JSON object.");
        } catch (IOException e) {
            String cause = e instanceof JsonProcessingException syntax ? syntax.getOriginalMessage() : e.getMessage();
            throw new IllegalArgumentException(source + " is cut short or is not JSON: " + cause, e);
        }
    }

    private static @Nullable Object value(String source, JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(source, parser);
            case START_ARRAY -> array(source, parser);
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
    }

    private static Settings object(String source, JsonParser parser) throws IOException {
        Map<String, Object> values = new HashMap<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            parser.nextToken();
            Object value = value(source, parser);
            if (value != null) {
                values.put(name, value);
            }
        }
        return new Settings(source, values);
    }

    private static List<Object> array(String source, JsonParser parser) throws IOException {
        List<Object> items = new ArrayList<>(2);
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            Object value = value(source, parser);
            if (value != null) {
                items.add(value);
            }
        }
        return items;
    }

    /** An array's items of one type. A value that stands alone counts as an array of one. */
    <T> List<T> list(String name, Class<T> type) {
        Object value = values.get(name);
        Stream<?> items = value instanceof List<?> list ? list.stream() : Stream.ofNullable(value);
        return items.filter(type::isInstance).map(type::cast).toList();
    }

    double real(String name, double otherwise) {
        return values.get(name) instanceof Number number ? number.doubleValue() : otherwise;
    }

    /** The failure for something in this file that would give wrong results if it were passed over. */
    IllegalArgumentException unsupported(String what, String supported) {
        return new IllegalArgumentException(source + " asks for " + what + ". Larch supports " + supported + ".");
    }

    boolean has(String name) {
        return values.containsKey(name);
    }

    Settings section(String name) {
        return values.get(name) instanceof Settings section ? section : none(source);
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
