package dev.larch.importers.reader;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.importers.json.Json;
import dev.larch.importers.pass.FieldNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A table as pandas' {@code to_json} writes it by default: an object of columns, each with its cells by row number. */
final class DataFrame {
    private DataFrame() {}

    /** A path such as {@code text.0} names no column, so the user who gives one has the object read as it is. */
    static boolean isOne(JsonNode object, Map<String, String> columns) {
        if (!object.valueStream().allMatch(DataFrame::isColumn)) {
            return false;
        }
        List<String> names = object.propertyStream().map(Map.Entry::getKey).toList();
        return FieldNames.find(names, columns).containsKey("text");
    }

    private static boolean isColumn(JsonNode value) {
        return value.isObject()
                && !value.isEmpty()
                && value.propertyStream().allMatch(cell -> cell.getKey().chars().allMatch(Character::isDigit));
    }

    static JsonNode rows(JsonNode frame) {
        Map<String, ObjectNode> rows = new LinkedHashMap<>();
        frame.forEachEntry((name, column) -> column.forEachEntry((number, cell) ->
                rows.computeIfAbsent(number, unused -> Json.object()).set(name, cell)));
        return Json.array(rows.values(), row -> row);
    }
}
