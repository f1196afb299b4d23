package dev.larch.importers.reader;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.Json;
import dev.larch.importers.pass.FieldNames;
import java.util.stream.Stream;

/**
 * One JSON value of a file.
 *
 * @param wrapper the {@link #heading} of the object in whose list it stands, or an empty object
 */
record JsonRecord(JsonNode json, JsonNode wrapper) {
    /**
     * What an object says about the records in it: without its lists, and with its strings cut a little past any
     * name's limit, since they are read again for every record.
     */
    static JsonNode heading(JsonNode wrapper) {
        ObjectNode heading = Json.object();
        wrapper.forEachEntry((name, value) -> {
            if (value.isTextual()) {
                heading.put(name, DisplayText.cut(value.textValue(), 2_000));
            } else if (!value.isArray()) {
                heading.set(name, value.isObject() ? heading(value) : value);
            }
        });
        return heading;
    }

    /** A field as a whole number, or 0. By way of a double, since an exact 1e999999999 would be written out in full. */
    static long number(JsonNode object, String field) {
        return (long) object.path(field).asDouble();
    }

    String string(String... fields) {
        return FieldNames.first(json, fields);
    }

    /** The record's {@code type}, as a {@link FieldNames#key}. */
    String type() {
        return FieldNames.key(string("type"));
    }

    boolean hasAny(String... fields) {
        return Stream.of(fields).anyMatch(json::has);
    }

    boolean isTrue(String... fields) {
        return Stream.of(fields).anyMatch(field -> json.path(field).asBoolean());
    }
}
