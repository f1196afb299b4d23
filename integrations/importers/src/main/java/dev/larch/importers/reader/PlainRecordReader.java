package dev.larch.importers.reader;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.Memory;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.Json;
import dev.larch.importers.json.MemoryJson;
import dev.larch.importers.pass.Columns;
import dev.larch.importers.pass.FieldNames;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.SkipReason;
import dev.larch.importers.time.DateReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a JSON object that is one memory: in the memory format, or with fields of other names. */
final class PlainRecordReader implements HistoryReader<JsonRecord> {
    private static final Set<String> MEMORY_FIELDS = Set.copyOf(MemoryJson.FIELDS);

    private final MemoryCollector collector;
    private final Supplier<String> session;

    /** The session is that of the list that is being read, or the empty string. */
    PlainRecordReader(MemoryCollector collector, Supplier<String> session) {
        this.collector = collector;
        this.session = session;
    }

    @Override
    public boolean recognizes(JsonRecord record) {
        return FieldNames.hasText(record.json());
    }

    @Override
    public void read(JsonRecord record) {
        // Python writes a data frame's missing value as NaN.
        record.json().properties().stream()
                .filter(field -> field.getValue().isDouble()
                        && Double.isNaN(field.getValue().doubleValue()))
                .forEach(field -> field.setValue(NullNode.getInstance()));
        read(record.json(), collector.options.columns(), Map.of());
    }

    private void read(JsonNode record, Map<String, String> paths, Map<String, JsonNode> outer) {
        Map<String, JsonNode> named = new LinkedHashMap<>(outer);
        named.putAll(collector.columns.values(record, paths));
        Optional<Columns.Nesting> nesting = Columns.nesting(record, paths);
        if (nesting.isPresent()) {
            long line = collector.line();
            nesting.get()
                    .items()
                    .forEach(item -> collector.record(
                            line, () -> read(item, nesting.get().within(), named)));
            return;
        }
        boolean own = paths.isEmpty()
                && record.propertyStream().allMatch(field -> MEMORY_FIELDS.contains(field.getKey()))
                && !record.path("text").isContainerNode()
                && !record.path("speaker").isObject()
                && !record.path("time").isObject();
        List<String> extraFields = new ArrayList<>();
        ObjectNode json = own ? (ObjectNode) record : renamed(record, paths, named, extraFields::add);
        JsonNode text = json.path("text");
        if (!json.hasNonNull("vector") && !json.hasNonNull("payload")) {
            if (text.isMissingNode() || (own && text.isNull())) {
                throw noText(record, paths.getOrDefault("text", "text"));
            }
            if (!own && (text.isNull() || (text.isTextual() && MemoryCollector.isBlank(text.textValue())))) {
                collector.skip(SkipReason.NO_TEXT);
                return;
            }
        }
        Memory memory = completed(memory(json), record, own);
        extraFields.forEach(collector.tally::extraField);
        if (own) {
            collector.add("the memory format", memory);
        } else {
            collector.addRow("JSON records", memory);
        }
    }

    private static IllegalArgumentException noText(JsonNode record, String path) {
        List<String> names = record.propertyStream()
                .limit(12)
                .map(field -> DisplayText.cut(field.getKey(), 40))
                .toList();
        return new MemoryCollector.Refusal(
                record.path(path).isNull()
                        ? "The record's \"" + path + "\" is null."
                        : "The record has no \"" + path + "\"; its fields are " + names + ".",
                Columns.textCandidates(record));
    }

    /** The memory that a product's record is if it is read like any other. */
    Memory memory(JsonNode record, Consumer<String> extraFields) {
        return completed(memory(renamed(record, Map.of(), Map.of(), extraFields)), record, false);
    }

    /** The id that release 1.0, which had no reader for a record's product, gave it; or the empty string. */
    String formerId(JsonNode record) {
        try {
            Memory memory = memory(renamed(record, Map.of(), Map.of(), name -> {}));
            return memory.id().isEmpty() ? collector.contentId(memory) : memory.id();
        } catch (IllegalArgumentException e) {
            return "";
        }
    }

    private Memory memory(ObjectNode json) {
        for (String field : List.of("time", "expires")) {
            JsonNode time = json.path(field);
            if (time.isTextual() && time.textValue().isBlank()) {
                json.remove(field);
            } else if (time.isTextual() || time.isNumber()) {
                json.put(
                        field,
                        collector.time(time.asText(), DateReader.Place.RECORD).toString());
            }
        }
        if (!json.hasNonNull("session") && !session.get().isEmpty()) {
            json.put("session", session.get());
        }
        return MemoryJson.read(json);
    }

    /** Adds a speaker or a time that lies deeper. Neither goes into the id, which stores hold without them. */
    private Memory completed(Memory memory, JsonNode record, boolean own) {
        Map<String, String> given = collector.options.columns();
        String speaker = own || !memory.speaker().isEmpty() || given.containsKey("speaker")
                ? ""
                : FieldNames.nestedSpeaker(record);
        String time = memory.hasTime() || given.containsKey("time") ? "" : FieldNames.nestedTime(record);
        if (speaker.isEmpty() && time.isEmpty()) {
            return memory;
        }
        Memory.Builder complete =
                memory.toBuilder().id(memory.id().isEmpty() ? collector.contentId(memory) : memory.id());
        if (!time.isEmpty()) {
            complete.time(collector.time(time));
        }
        return (speaker.isEmpty() ? complete : complete.speaker(MemoryCollector.name(speaker))).build();
    }

    /** Gives fields the memory format's names, and moves those that it has no name for into the metadata. */
    private static ObjectNode renamed(
            JsonNode record, Map<String, String> paths, Map<String, JsonNode> named, Consumer<String> extraFields) {
        List<String> names = record.propertyStream().map(Map.Entry::getKey).toList();
        ObjectNode json = Json.object();
        Set<String> taken = new HashSet<>();
        FieldNames.find(names, paths).forEach((field, index) -> {
            JsonNode value = record.path(names.get(index));
            // An object is somebody's profile, and not the field itself. It stays in the metadata.
            if (field.equals("text") ? set(json, field, value) : value.isValueNode() && set(json, field, value)) {
                taken.add(names.get(index));
            }
        });
        named.forEach((field, value) -> set(json, field, value));
        ObjectNode extra = Json.object();
        for (String name : names) {
            JsonNode value = record.path(name);
            if (taken.contains(name)) {
                continue;
            }
            if (MEMORY_FIELDS.contains(name) && !FieldNames.FIELDS.contains(name) && fits(record, name)) {
                json.set(name, value.deepCopy());
            } else {
                extraFields.accept(name);
                extra.set(name, without(value, named.get("text")));
            }
        }
        ObjectNode metadata = json.get("metadata") instanceof ObjectNode given ? given : json.putObject("metadata");
        extra.forEachEntry(metadata::putIfAbsent);
        return json;
    }

    private static boolean set(ObjectNode json, String field, JsonNode value) {
        if (value.isValueNode()) {
            json.set(field, value);
            return true;
        }
        String text = field.equals("text") ? MessageContent.text(value) : FieldNames.label(value);
        if (!text.isEmpty() || value.isArray()) {
            json.put(field, text);
        }
        return !text.isEmpty();
    }

    /** Another program's "version" or "payload" has a meaning of its own. */
    private static boolean fits(JsonNode record, String field) {
        if (field.equals("expires")) {
            return record.path(field).isValueNode();
        }
        ObjectNode alone = Json.object().put("text", "?");
        List<String> fields = field.equals("attachment") || field.equals("mediaType")
                ? List.of("attachment", "mediaType")
                : List.of(field);
        fields.stream().filter(record::has).forEach(name -> alone.set(name, record.get(name)));
        try {
            return MemoryJson.read(alone).text().equals("?");
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    /** A nested text is not kept a second time as metadata. */
    @SuppressWarnings("ReferenceEquality")
    private static JsonNode without(JsonNode value, @Nullable JsonNode text) {
        if (text == null || !value.isContainerNode()) {
            return value;
        }
        if (value.isArray()) {
            return Json.array(value.valueStream().filter(item -> item != text).toList(), item -> without(item, text));
        }
        ObjectNode rest = Json.object();
        value.propertyStream()
                .filter(field -> field.getValue() != text)
                .forEach(field -> rest.set(field.getKey(), without(field.getValue(), text)));
        return rest;
    }
}
