package dev.larch.importers.input;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.importers.file.FileText;
import dev.larch.importers.file.MalformedInput;
import dev.larch.importers.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Cuts JSON into records, of which only one is in memory at a time, and hands each to {@link RecordReader}. */
final class JsonSplitter {
    /** A list in an object is read whole up to this many characters, since the object's id may come after it. */
    private static final int GATHERED = 4_000_000;

    private final MemoryCollector collector;
    private final RecordReader records;
    private long recordLine = 1;

    private record Item(long line, JsonNode json) {}

    JsonSplitter(MemoryCollector collector) {
        this.collector = collector;
        this.records = new RecordReader(collector);
    }

    void readLines(FileText lines) throws IOException {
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
        boolean streamed = false;
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            if (parser.nextToken() != JsonToken.START_ARRAY || !list.isEmpty() || !RecordReader.LISTS.contains(name)) {
                object.set(name, Json.read(parser));
                continue;
            }
            list = name;
            for (long size = 0; parser.nextToken() != JsonToken.END_ARRAY; size += text.recordLength()) {
                items.add(item(parser, text));
                if (size > GATHERED) {
                    if (!streamed) {
                        records.startList(object);
                        streamed = true;
                    }
                    items.forEach(this::take);
                    items.clear();
                }
            }
        }
        if (streamed) {
            return;
        }
        if (!list.isEmpty()) {
            object.set(list, Json.array(items, Item::json));
        }
        if (!list.isEmpty() && RecordReader.list(object).isPresent()) {
            records.startList(object);
            items.forEach(this::take);
        } else {
            take(new Item(line, object));
        }
    }
}
