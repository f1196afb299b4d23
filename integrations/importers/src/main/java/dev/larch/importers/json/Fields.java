package dev.larch.importers.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** A JSON object whose fields are read by type. A null field is absent; a wrong one is an IllegalArgumentException. */
public final class Fields {
    private final JsonNode object;

    private Fields(JsonNode object) {
        this.object = object;
    }

    /** Reads an object, called {@code what} in messages, that has no fields other than the known ones. */
    public static Fields of(JsonNode object, String what, List<String> known) {
        if (!object.isObject()) {
            throw new IllegalArgumentException("The " + what + " is " + Json.kind(object) + "; expected an object.");
        }
        object.fieldNames().forEachRemaining(name -> {
            if (!known.contains(name)) {
                throw new IllegalArgumentException(
                        "The %s has a field \"%s\"; expected only %s.".formatted(what, name, String.join(", ", known)));
            }
        });
        return new Fields(object);
    }

    public Optional<String> string(String name) {
        return field(name, JsonNode::isTextual, "a string").map(JsonNode::textValue);
    }

    public String requiredString(String name) {
        return string(name).orElseThrow(() -> missing(name));
    }

    /** A string, or a whole number that stands for one, as ids and sessions often are. */
    public Optional<String> name(String name) {
        return field(name, value -> value.isTextual() || value.isIntegralNumber(), "a string")
                .map(JsonNode::asText);
    }

    public Optional<Boolean> bool(String name) {
        return field(name, JsonNode::isBoolean, "true or false").map(JsonNode::booleanValue);
    }

    public Optional<Integer> integer(String name) {
        return field(name, value -> value.isIntegralNumber() && value.canConvertToInt(), "a 32-bit whole number")
                .map(JsonNode::intValue);
    }

    /** An ISO 8601 time with its offset. */
    public Optional<Instant> time(String name) {
        return string(name).map(text -> {
            try {
                return OffsetDateTime.parse(text).toInstant();
            } catch (DateTimeParseException e) {
                throw new IllegalArgumentException(
                        "\"%s\" is \"%s\"; expected a time such as 2024-03-08T13:56:00Z.".formatted(name, text), e);
            }
        });
    }

    public Optional<JsonNode> object(String name) {
        return field(name, JsonNode::isObject, "an object");
    }

    /** An array's items, or none if it is absent. */
    public <T> List<T> list(String name, Function<JsonNode, T> read) {
        List<T> items = new ArrayList<>();
        field(name, JsonNode::isArray, "an array")
                .ifPresent(array -> array.forEach(item -> items.add(read.apply(item))));
        return items;
    }

    public List<String> strings(String name) {
        return list(
                name,
                item -> expect("An item of \"" + name + "\"", item, JsonNode::isTextual, "a string")
                        .textValue());
    }

    public Optional<float[]> vector(String name) {
        return field(name, JsonNode::isArray, "an array of numbers").map(array -> {
            float[] vector = new float[array.size()];
            String what = "An item of \"" + name + "\"";
            for (int i = 0; i < vector.length; i++) {
                vector[i] = expect(what, array.get(i), JsonNode::isNumber, "a number")
                        .floatValue();
            }
            return vector;
        });
    }

    public static IllegalArgumentException missing(String name) {
        return new IllegalArgumentException("The field \"" + name + "\" is missing.");
    }

    private Optional<JsonNode> field(String name, Predicate<JsonNode> test, String expected) {
        return object.hasNonNull(name)
                ? Optional.of(expect("\"" + name + "\"", object.get(name), test, expected))
                : Optional.empty();
    }

    private static JsonNode expect(String what, JsonNode value, Predicate<JsonNode> test, String expected) {
        if (!test.test(value)) {
            throw new IllegalArgumentException(what + " is " + Json.kind(value) + "; expected " + expected + ".");
        }
        return value;
    }
}
