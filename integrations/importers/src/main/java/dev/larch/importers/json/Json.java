package dev.larch.importers.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * Reads and writes JSON trees within the stated limits. It does without an {@code ObjectMapper}, whose start-up every
 * short command would pay for, and which reads either long decimals or -0.0 inexactly.
 */
public final class Json {
    public static final int MAX_NESTING = 100;
    /** Enough for the largest payload in Base64. */
    public static final int MAX_STRING = 24_000_000;

    static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_NESTING)
                    .maxStringLength(MAX_STRING)
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    private Json() {}

    public static ObjectNode object() {
        return NODES.objectNode();
    }

    public static <T> ArrayNode array(Collection<T> items, Function<? super T, ? extends JsonNode> toJson) {
        ArrayNode array = NODES.arrayNode(items.size());
        items.forEach(item -> array.add(toJson.apply(item)));
        return array;
    }

    public static ArrayNode strings(Collection<String> items) {
        return array(items, NODES::textNode);
    }

    public static JsonParser parser(Reader reader) throws IOException {
        return FACTORY.createParser(reader);
    }

    /** Reads a text that is one JSON value, or throws an IllegalArgumentException that says why it is not. */
    public static JsonNode parse(String text) {
        try (JsonParser parser = parser(new StringReader(text))) {
            if (parser.nextToken() == null) {
                throw new IllegalArgumentException("Expected JSON, but there is nothing.");
            }
            JsonNode value = read(parser);
            if (parser.nextToken() != null) {
                throw new IllegalArgumentException("Expected one JSON value, but more follows it.");
            }
            return value;
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(describe(e), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A parser's complaint, without the parser's own jargon. */
    public static String describe(JsonProcessingException e) {
        String message = e.getOriginalMessage();
        if (e instanceof StreamConstraintsException) {
            return "The JSON is past a limit: " + message.replaceAll(", from `[^`]*`", "") + ".";
        }
        if (e instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
            return "The JSON ends in the middle of a value; it may have been cut off.";
        }
        if (message.contains("CTRL-CHAR, code 27")) {
            return "This is not valid JSON: it holds a terminal's colour codes. Write it without colours.";
        }
        return "This is not valid JSON: " + message.replaceAll("(?s) \\((for \\w+ starting|not recognized).*", "")
                + ".";
    }

    /** Reads the value that starts at the parser's current token, and stays on its last token. */
    public static JsonNode read(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                ObjectNode object = object();
                while (parser.nextToken() == JsonToken.FIELD_NAME) {
                    String name = parser.currentName();
                    parser.nextToken();
                    object.set(name, read(parser));
                }
                yield object;
            }
            case START_ARRAY -> {
                ArrayNode array = NODES.arrayNode();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    array.add(read(parser));
                }
                yield array;
            }
            case VALUE_STRING -> NODES.textNode(parser.getText());
            case VALUE_NUMBER_INT ->
                parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? NODES.numberNode(parser.getBigIntegerValue())
                        : NODES.numberNode(parser.getLongValue());
            case VALUE_NUMBER_FLOAT -> fraction(parser);
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
            default -> NODES.nullNode();
        };
    }

    private static JsonNode fraction(JsonParser parser) throws IOException {
        if (parser.isNaN()) {
            return NODES.numberNode(parser.getDoubleValue());
        }
        BigDecimal exact;
        try {
            exact = parser.getDecimalValue();
        } catch (NumberFormatException e) {
            throw new JsonParseException(parser, "A number's exponent is too large", e);
        }
        if (exact.signum() == 0) {
            return NODES.numberNode(Double.parseDouble(parser.getText()));
        }
        // A double such as 1.2345678E7 has no decimal places, and without one it would pass for an integer.
        return new DecimalNode(exact.scale() == 0 ? exact.setScale(1) : exact);
    }

    /** One line of JSON, in which every character that a terminal would act on is escaped. */
    public static String write(JsonNode value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(text)) {
            write(value, generator);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // Such characters can only be inside strings, where the escapes that DisplayText writes are JSON's own.
        return DisplayText.safe(text.toString());
    }

    private static void write(JsonNode value, JsonGenerator generator) throws IOException {
        switch (value.getNodeType()) {
            case OBJECT -> {
                generator.writeStartObject();
                for (Map.Entry<String, JsonNode> field : value.properties()) {
                    generator.writeFieldName(field.getKey());
                    write(field.getValue(), generator);
                }
                generator.writeEndObject();
            }
            case ARRAY -> {
                generator.writeStartArray();
                for (JsonNode item : value) {
                    write(item, generator);
                }
                generator.writeEndArray();
            }
            case NUMBER -> generator.writeNumber(value.asText());
            case BOOLEAN -> generator.writeBoolean(value.booleanValue());
            case NULL, MISSING -> generator.writeNull();
            default -> generator.writeString(value.asText());
        }
    }

    /** What a value is, for a message: "a string", "an array". */
    public static String kind(JsonNode value) {
        String type = value.getNodeType().name().toLowerCase(Locale.ROOT);
        return value.isNull() ? type : (value.isContainerNode() ? "an " : "a ") + type;
    }
}
