package dev.larch.importers.input;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Stream;

/**
 * One JSON value of a file.
 *
 * @param wrapper the object in whose list it stands, or an empty one
 */
record JsonRecord(JsonNode json, JsonNode wrapper) {
    /** The first of these fields that holds a string or a number, or the empty string. */
    static String first(JsonNode object, String... fields) {
        for (String field : fields) {
            JsonNode value = object.path(field);
            if ((value.isTextual() || value.isNumber()) && !value.asText().isBlank()) {
                return value.asText();
            }
        }
        return "";
    }

    String string(String... fields) {
        return first(json, fields);
    }

    boolean hasAny(String... fields) {
        return Stream.of(fields).anyMatch(json::has);
    }

    boolean isTrue(String... fields) {
        return Stream.of(fields).anyMatch(field -> json.path(field).asBoolean());
    }
}
