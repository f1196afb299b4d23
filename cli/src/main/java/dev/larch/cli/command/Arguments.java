package dev.larch.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.importers.json.Fields;
import dev.larch.importers.json.Json;
import dev.larch.importers.json.MemoryJson;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Values that several commands take. */
final class Arguments {
    private static final Pattern JSON =
            Pattern.compile("true|false|-?(0|[1-9]\\d{0,17})(\\.\\d*[1-9])?|(?s)[\\[{\"].*");

    private Arguments() {}

    /** JSON, where reading it so changes nothing: 007 and 1.10 stay text. */
    static Object value(String text) {
        try {
            return JSON.matcher(text).matches() ? Objects.requireNonNull(MemoryJson.value(Json.parse(text))) : text;
        } catch (IllegalArgumentException e) {
            return text;
        }
    }

    static float[] vector(String text) {
        String array = text.strip().startsWith("[") ? text : "[" + text + "]";
        JsonNode json = Json.object().set("vector", Json.parse(array));
        return Fields.of(json, "vector", List.of("vector")).vector("vector").orElseThrow();
    }

    static int atLeast(int least, String option, int value) {
        if (value < least) {
            throw new IllegalArgumentException(option + " is " + value + "; it must be at least " + least + ".");
        }
        return value;
    }
}
