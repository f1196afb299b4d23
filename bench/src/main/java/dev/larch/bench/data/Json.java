package dev.larch.bench.data;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A JSON value that knows where it came from, so that a wrong shape is reported with its place.
 *
 * @param format what the file was expected to be
 */
record Json(JsonNode node, String origin, String path, String format) {
    private static final ObjectMapper MAPPER =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final ObjectReader ONE_VALUE =
            MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    static Json parse(String origin, String text, String format) {
        try {
            return new Json(MAPPER.readTree(text), origin, "", format);
        } catch (JsonProcessingException e) {
            throw malformed(origin, e, format);
        }
    }

    /** The file's values, each named by its first line. They may span lines, or stand in one list. */
    static List<Json> lines(Source source, String format) {
        List<Json> values = new ArrayList<>();
        String origin = source.name();
        try (JsonParser parser = MAPPER.createParser(source.text())) {
            while (parser.nextToken() != null) {
                if (parser.currentToken() != JsonToken.START_ARRAY && parser.currentToken() != JsonToken.END_ARRAY) {
                    origin = source.name() + ", line "
                            + parser.currentTokenLocation().getLineNr();
                    values.add(new Json(ONE_VALUE.readTree(parser), origin, "", format));
                    origin = source.name();
                }
            }
            return values;
        } catch (JsonProcessingException e) {
            throw malformed(origin, e, format);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static DataException malformed(String origin, JsonProcessingException e, String format) {
        JsonLocation at = e.getLocation();
        String problem = e.getOriginalMessage().contains("end-of-input") ? "is cut short" : "is not valid JSON";
        String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
        return new DataException(origin + " " + problem + place + ". Expected " + format + ".", e);
    }

    Json get(String field) {
        return find(field).orElseThrow(() -> problem("has no \"" + field + "\""));
    }

    Optional<Json> find(String field) {
        require(node.isObject(), "an object");
        return node.hasNonNull(field)
                ? Optional.of(new Json(node.get(field), origin, path + "/" + field, format))
                : Optional.empty();
    }

    List<String> fields() {
        require(node.isObject(), "an object");
        return node.properties().stream().map(field -> field.getKey()).toList();
    }

    List<Json> items() {
        require(node.isArray(), "a list");
        return IntStream.range(0, node.size())
                .mapToObj(i -> new Json(node.get(i), origin, path + "/" + i, format))
                .toList();
    }

    List<String> texts() {
        return items().stream().map(Json::text).toList();
    }

    /** A string, or a number as it was written. */
    String text() {
        require(node.isValueNode() && !node.isNull(), "text");
        return node.asText();
    }

    String nonBlank() {
        if (text().isBlank()) {
            throw problem("is blank");
        }
        return text();
    }

    boolean flag(String field) {
        return find(field).map(value -> value.node.asBoolean()).orElse(false);
    }

    Instant time(Function<String, Instant> parser, String example) {
        try {
            return parser.apply(text().strip());
        } catch (DateTimeException | NumberFormatException e) {
            throw problem("is not a time like \"" + example + "\"");
        }
    }

    DataException problem(String what) {
        return new DataException(
                origin + ": " + (path.isEmpty() ? "the value" : path) + " " + what + ". Expected " + format + ".");
    }

    private void require(boolean holds, String expected) {
        if (!holds) {
            throw problem("should be " + expected + ", not "
                    + node.getNodeType().name().toLowerCase(Locale.ROOT));
        }
    }
}
