package dev.larch.importers.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.Memory;
import dev.larch.importers.json.Json;
import dev.larch.importers.json.MemoryJson;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tells by its shape what a JSON record is, and reads those that are one memory or a list. */
final class RecordReader {
    /** The fields in which an object holds a list of messages, memories or conversations. */
    static final List<String> LISTS = List.of(
            "messages", "conversations", "conversation", "turns", "dialog", "dialogue", "memories", "data", "items");

    private static final Set<String> MEMORY_FIELDS = Set.copyOf(MemoryJson.FIELDS);

    private final MemoryCollector collector;
    private final ConversationReader exports;
    private AssistantChat chat;
    private int chats;

    RecordReader(MemoryCollector collector) {
        this.collector = collector;
        this.exports = new ConversationReader(collector);
        this.chat = new AssistantChat(collector, "", collector.file.stem());
    }

    /** Says that the next records are the items of a list, which is a conversation if they are messages. */
    void startList(JsonNode wrapper) {
        chats++;
        chat = AssistantChat.of(collector, wrapper, collector.file.stem() + (chats == 1 ? "" : "#" + chats));
    }

    void startList() {
        if (chat.hasMessages()) {
            startList(Json.object());
        }
    }

    /** The list that an object wraps, unless it is a memory or an export that only has a field of such a name. */
    static Optional<JsonNode> list(JsonNode record) {
        if (record.has("text") || record.has("content") || ConversationReader.recognizes(record)) {
            return Optional.empty();
        }
        return LISTS.stream().map(record::path).filter(JsonNode::isArray).findFirst();
    }

    void read(JsonNode record) {
        Optional<JsonNode> list = record.isArray() ? Optional.of(record) : list(record);
        if (list.isPresent()) {
            AssistantChat outer = chat;
            startList(record);
            long line = collector.line();
            list.get().forEach(item -> collector.record(line, () -> read(item)));
            chat = outer;
        } else if (record.isTextual()) {
            collector.add(
                    "JSON strings", Memory.builder().text(record.textValue()).build());
        } else if (!record.isObject()) {
            throw new IllegalArgumentException("The record is " + Json.kind(record) + "; expected an object.");
        } else if (ConversationReader.recognizes(record)) {
            exports.read(record);
        } else if (AssistantChat.isMessage(record)
                && collector.options.columns().isEmpty()) {
            chat.message(record);
        } else {
            memory((ObjectNode) record);
        }
    }

    private void memory(ObjectNode record) {
        boolean plain = collector.options.columns().isEmpty()
                && record.properties().stream().allMatch(field -> MEMORY_FIELDS.contains(field.getKey()));
        ObjectNode json = plain ? record : renamed(record);
        if (!json.hasNonNull("text") && !json.hasNonNull("vector") && !json.hasNonNull("payload")) {
            List<String> names = record.properties().stream()
                    .limit(12)
                    .map(Map.Entry::getKey)
                    .toList();
            throw new IllegalArgumentException("The record has no \"text\"; its fields are " + names
                    + ". If another field holds it, name that with --column text=NAME.");
        }
        for (String field : List.of("time", "expires")) {
            JsonNode time = json.path(field);
            if (time.isTextual() && time.textValue().isBlank()) {
                json.remove(field);
            } else if (time.isTextual() || time.isNumber()) {
                json.put(field, collector.time(time.asText(), false).toString());
            }
        }
        if (!json.hasNonNull("session") && chat.isNamed()) {
            json.put("session", chat.name());
        }
        collector.add(plain ? "the memory format" : "JSON records", MemoryJson.read(json));
    }

    /** Gives fields the memory format's names, and moves those that it has no name for into the metadata. */
    private ObjectNode renamed(ObjectNode record) {
        List<String> names = record.properties().stream().map(Map.Entry::getKey).toList();
        ObjectNode json = Json.object();
        Set<String> taken = new HashSet<>();
        FieldNames.find(names, collector.options.columns()).forEach((field, index) -> {
            String name = names.get(index);
            // Under another name, an object is somebody's profile or a message's parts, and not the field itself.
            if (name.equals(field) || !record.path(name).isContainerNode()) {
                json.set(field, record.get(name));
                taken.add(name);
            }
        });
        ObjectNode extra = Json.object();
        for (String name : names) {
            if (taken.contains(name)) {
                continue;
            }
            if (MEMORY_FIELDS.contains(name) && !FieldNames.FIELDS.contains(name)) {
                json.set(name, record.get(name));
            } else {
                collector.tally.extraField(name);
                extra.set(name, record.get(name));
            }
        }
        if (!json.hasNonNull("metadata")) {
            json.set("metadata", extra);
        } else if (json.get("metadata") instanceof ObjectNode metadata) {
            extra.properties().forEach(field -> metadata.putIfAbsent(field.getKey(), field.getValue()));
        }
        return json;
    }
}
