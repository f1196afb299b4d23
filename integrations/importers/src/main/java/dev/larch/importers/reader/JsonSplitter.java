package dev.larch.importers.reader;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.importers.file.FileText;
import dev.larch.importers.file.MalformedInput;
import dev.larch.importers.json.Json;
import dev.larch.importers.pass.MemoryCollector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Cuts JSON into records, of which only one is in memory at a time, and hands each to {@link RecordDispatcher}. */
final class JsonSplitter {
    /** A list in an object is read whole up to this many characters, since the object's id may come after it. */
    private static final int GATHERED = 4_000_000;

    private final MemoryCollector collector;
    private final RecordDispatcher records;
    private long recordLine = 1;
    private int longLists;

    private record Item(long line, JsonNode json) {}

    JsonSplitter(MemoryCollector collector) {
        this.collector = collector;
        this.records = new RecordDispatcher(collector);
    }

    void readLines(FileText lines) {
        for (String line; (line = lines.nextLine()) != null; ) {
            String json = line.strip();
            if (!MemoryCollector.isBlank(json) && !json.startsWith("//") && !json.startsWith("```")) {
                collector.record(lines.line(), () -> {
                    JsonNode record = Json.parse(json);
                    if (record.isValueNode()) {
                        throw new IllegalArgumentException(
                                "The line is " + Json.kind(record) + "; expected an object.");
                    }
                    records.read(record);
                });
            }
        }
        records.finish();
    }

    void readValues(FileText text) throws IOException {
        try (JsonParser parser = Json.parser(text)) {
            parser.enable(JsonParser.Feature.ALLOW_COMMENTS);
            for (JsonToken token; (token = parser.nextToken()) != null; ) {
                start(parser, text);
                if (token == JsonToken.START_ARRAY) {
                    records.startList();
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        take(item(parser, text));
                    }
                } else if (token == JsonToken.START_OBJECT) {
                    object(parser, text);
                } else {
                    throw new MalformedInput(collector.file.name(), recordLine, "Expected a JSON object or array.");
                }
            }
        } catch (JsonProcessingException e) {
            long line = e.getLocation() == null
                    ? recordLine
                    : Math.max(recordLine, e.getLocation().getLineNr());
            String since = line == recordLine ? "" : " The record starts on line " + recordLine + ".";
            boolean fenced = e.getOriginalMessage().startsWith("Unexpected character ('`'");
            String cause =
                    fenced ? "This is not valid JSON. Remove the ``` lines around it." : Json.describe(e) + since;
            throw new MalformedInput(collector.file.name(), line, cause);
        }
        records.finish();
    }

    private void start(JsonParser parser, FileText text) {
        recordLine = parser.currentTokenLocation().getLineNr();
        text.startRecord(recordLine);
    }

    private Item item(JsonParser parser, FileText text) throws IOException {
        start(parser, text);
        return new Item(recordLine, Json.read(parser));
    }

    private void take(Item item) {
        collector.record(item.line(), () -> records.read(item.json()));
    }

    /** An outermost object may be one record, or may wrap a list of any length. */
    private void object(JsonParser parser, FileText text) throws IOException {
        long line = recordLine;
        ObjectNode object = Json.object();
        List<Item> items = new ArrayList<>();
        String list = "";
        String longList = "";
        boolean hasChats = false;
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            JsonToken token = parser.nextToken();
            if (token == JsonToken.START_OBJECT && TelegramReader.CHAT_LISTS.contains(name)) {
                hasChats |= chats(parser, text, object.putObject(name));
            } else if (token != JsonToken.START_ARRAY || !list.isEmpty() || !RecordDispatcher.isListName(name)) {
                object.set(name, Json.read(parser));
            } else {
                list = name;
                for (long size = 0; parser.nextToken() != JsonToken.END_ARRAY; size += text.recordLength()) {
                    items.add(item(parser, text));
                    if (size > GATHERED) {
                        if (longList.isEmpty()) {
                            longList = collector.file.name() + "#" + ++longLists;
                            records.startList(object, collector.findings.wrappers.getOrDefault(longList, object));
                        }
                        items.forEach(this::take);
                        items.clear();
                    }
                }
            }
        }
        if (!longList.isEmpty()) {
            collector.findings.wrappers.put(longList, object);
            records.readOtherLists(object, list);
            return;
        }
        if (!list.isEmpty()) {
            object.set(list, Json.array(items, Item::json));
        }
        if (records.listName(object).equals(Optional.of(list))) {
            records.startList(object, object);
            items.forEach(this::take);
            records.readOtherLists(object, list);
        } else if (!hasChats) {
            take(new Item(line, object));
        }
    }

    /** Telegram's export of a whole account is one object, too large to hold, with its chats two levels down. */
    private boolean chats(JsonParser parser, FileText text, ObjectNode rest) throws IOException {
        boolean found = false;
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            if (parser.nextToken() != JsonToken.START_ARRAY || !name.equals("list")) {
                rest.set(name, Json.read(parser));
                continue;
            }
            found = true;
            for (JsonToken token; (token = parser.nextToken()) != JsonToken.END_ARRAY; ) {
                if (token == JsonToken.START_OBJECT) {
                    start(parser, text);
                    object(parser, text);
                } else {
                    take(item(parser, text));
                }
            }
        }
        return found;
    }
}
