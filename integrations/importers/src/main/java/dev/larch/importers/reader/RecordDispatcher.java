package dev.larch.importers.reader;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Memory;
import dev.larch.importers.json.Json;
import dev.larch.importers.pass.Columns;
import dev.larch.importers.pass.FieldNames;
import dev.larch.importers.pass.MemoryCollector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Opens the lists in a file's JSON, and hands each record to the reader that recognizes it. */
final class RecordDispatcher {
    /** The fields in which an object holds a list of messages, memories or conversations. */
    private static final List<String> LISTS = List.of(
            "messages", "conversations", "conversation", "turns", "dialog", "dialogue", "memories", "data", "items");

    /** More such fields, which a memory may have too. */
    private static final List<String> RESULT_LISTS = List.of("results", "entities", "relations");

    /** A column of one of these names asks for no more than a product's reader takes anyway. */
    private static final Set<String> USUAL_TEXT = Set.of(
            "text", "content", "contents", "message", "memory", "observations", "messagecontent", "payloadcontent");

    private final MemoryCollector collector;
    private final List<HistoryReader<JsonRecord>> readers;
    private final List<HistoryReader<JsonRecord>> conversationReaders;
    private final PlainRecordReader plain;
    private AssistantChat chat;
    private JsonNode wrapper = Json.object();
    private int chats;
    private int conversations;

    RecordDispatcher(MemoryCollector collector) {
        this.collector = collector;
        this.chat = new AssistantChat(collector, "", collector.file.stem());
        this.plain = new PlainRecordReader(collector, () -> chat.isNamed() ? chat.name() : "");
        Supplier<String> place = () -> collector.file.stem() + "#" + ++conversations;
        this.conversationReaders = List.of(
                new ChatGptReader(collector, place),
                new ClaudeReader(collector, place),
                new LocomoReader(collector, place),
                new TelegramReader(collector));
        this.readers = Stream.concat(
                        conversationReaders.stream(),
                        Stream.of(
                                new ClaudeCodeReader(collector),
                                new CodexReader(collector),
                                new SlackReader(collector, plain),
                                new DiscordReader(collector),
                                new MessengerReader(collector, plain),
                                new Mem0Reader(collector, plain),
                                new KnowledgeGraphReader(collector)))
                .toList();
    }

    static boolean isListName(String name) {
        return LISTS.contains(name) || RESULT_LISTS.contains(name);
    }

    /** Says that the next records are the items of a list, which is a conversation if they are messages. */
    void startList(JsonNode opening, JsonNode whole) {
        chats++;
        chat = AssistantChat.of(collector, opening, collector.file.stem() + (chats == 1 ? "" : "#" + chats));
        wrapper = JsonRecord.heading(whole);
    }

    void startList() {
        if (chat.hasMessages()) {
            startList(Json.object(), Json.object());
        }
    }

    /** The name of the list that an object wraps, unless it is a memory or an export that only has such a field. */
    Optional<String> listName(JsonNode object) {
        JsonRecord record = new JsonRecord(object, wrapper);
        if (record.hasAny("text", "content")) {
            return Optional.empty();
        }
        return Stream.concat(LISTS.stream(), RESULT_LISTS.stream())
                .filter(name -> object.path(name).isArray())
                .findFirst()
                .or(() -> object.propertyStream()
                        .filter(field ->
                                AssistantChat.isMessage(field.getValue().path(0)))
                        .map(Map.Entry::getKey)
                        .findFirst())
                .filter(name -> LISTS.contains(name) || !FieldNames.hasText(object))
                .filter(name -> conversationReaders.stream().noneMatch(reader -> reader.recognizes(record)))
                .filter(name -> !isNamedFromAbove(object, name));
    }

    /** The user's path may start at the wrapper, as in {@code messages.body}. */
    private boolean isNamedFromAbove(JsonNode object, String list) {
        String path = collector.options.columns().getOrDefault("text", "");
        return path.startsWith(list + ".")
                && Columns.at(object.path(list).path(0), path).isMissingNode();
    }

    void read(JsonNode json) {
        Optional<String> list = listName(json);
        if (json.isArray() || list.isPresent()) {
            AssistantChat outerChat = chat;
            JsonNode outer = wrapper;
            startList(json, json);
            long line = collector.line();
            list.map(json::path).orElse(json).forEach(item -> collector.record(line, () -> read(item)));
            list.ifPresent(name -> readOtherLists(json, name));
            chat = outerChat;
            wrapper = outer;
        } else if (json.isTextual()) {
            collector.add(
                    "JSON strings", Memory.builder().text(json.textValue()).build());
        } else if (!json.isObject()) {
            throw new IllegalArgumentException("The record is " + Json.kind(json) + "; expected an object.");
        } else if (DataFrame.isOne(json, collector.options.columns())) {
            read(DataFrame.rows(json));
        } else {
            dispatch(new JsonRecord(json, wrapper));
        }
    }

    /** A wrapper's further lists may hold anything, so what no reader would take is counted and not refused. */
    void readOtherLists(JsonNode object, String read) {
        long line = collector.line();
        object.forEachEntry((name, items) -> {
            if (items.isArray() && isListName(name) && !name.equals(read)) {
                items.forEach(item -> collector.record(line, () -> {
                    JsonRecord record = new JsonRecord(item, wrapper);
                    if (readerOf(record).isPresent() || AssistantChat.isMessage(item) || plain.recognizes(record)) {
                        read(item);
                    } else {
                        collector.skip("without text, in the list \"" + name + "\"");
                    }
                }));
            }
        });
    }

    private Optional<HistoryReader<JsonRecord>> readerOf(JsonRecord record) {
        return readers.stream().filter(reader -> reader.recognizes(record)).findFirst();
    }

    private void dispatch(JsonRecord record) {
        Map<String, String> paths = collector.options.columns();
        Optional<HistoryReader<JsonRecord>> reader = readerOf(record);
        if (reader.isEmpty() && paths.isEmpty() && AssistantChat.isMessage(record.json())) {
            chat.message(record.json());
            return;
        }
        Map<String, JsonNode> named = collector.columns.values(record.json(), paths);
        boolean otherText =
                named.remove("text") != null && !USUAL_TEXT.contains(FieldNames.key(paths.getOrDefault("text", "")));
        if (reader.isEmpty() || otherText) {
            plain.read(record);
            return;
        }
        Map<String, String> overrides = new HashMap<>();
        named.forEach((field, value) -> overrides.put(field, FieldNames.label(value)));
        overrides.values().removeIf(String::isEmpty);
        collector.override(overrides);
        try {
            reader.get().read(record);
        } finally {
            collector.override(Map.of());
        }
    }

    void finish() {
        readers.forEach(HistoryReader::finish);
    }
}
