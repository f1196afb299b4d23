package dev.larch.importers.input;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.importers.json.Json;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;

/** Cuts JSON into records, of which only one is in memory at a time, and hands each to {@link Records}. */
final class JsonReader {
    /** A list in an object is read whole up to this many characters, since the object's id may come after it. */
    private static final int GATHERED = 4_000_000;

    private final Sink sink;
    private final Records records;
    private long recordLine = 1;

    private record Item(long line, JsonNode json) {}

    JsonReader(Sink sink) {
        this.sink = sink;
        this.records = new Records(sink);
    }

    void readLines(Lines lines) throws IOException {
        for (String line; (line = lines.next()) != null; ) {
            String json = line.strip();
            if (!Sink.isBlank(json) && !json.startsWith("//") && !json.startsWith("```")) {
                sink.record(lines.number(), () -> {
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

    void readValues(Reader text) throws IOException {
        Bounded bounded = new Bounded(sink.source.name(), text);
        try (JsonParser parser = Json.parser(bounded)) {
            parser.enable(JsonParser.Feature.ALLOW_COMMENTS);
            for (JsonToken token; (token = parser.nextToken()) != null; ) {
                start(parser, bounded);
                if (token == JsonToken.START_ARRAY) {
                    records.startList();
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        take(item(parser, bounded));
                    }
                } else if (token == JsonToken.START_OBJECT) {
                    object(parser, bounded);
                } else {
                    throw new Malformed(sink.source.name(), recordLine, "Expected a JSON object or array.");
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
            throw new Malformed(sink.source.name(), line, cause);
        }
    }

    private void start(JsonParser parser, Bounded bounded) {
        recordLine = parser.currentTokenLocation().getLineNr();
        bounded.startRecord(recordLine);
    }

    private Item item(JsonParser parser, Bounded bounded) throws IOException {
        start(parser, bounded);
        return new Item(recordLine, Json.read(parser));
    }

    private void take(Item item) {
        sink.record(item.line(), () -> records.read(item.json()));
    }

    /** An outermost object may be one record, or may wrap a list of any length. */
    private void object(JsonParser parser, Bounded bounded) throws IOException {
        long line = recordLine;
        ObjectNode object = Json.object();
        List<Item> items = new ArrayList<>();
        String list = "";
        boolean streamed = false;
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            if (parser.nextToken() != JsonToken.START_ARRAY || !list.isEmpty() || !Records.LISTS.contains(name)) {
                object.set(name, Json.read(parser));
                continue;
            }
            list = name;
            for (long size = 0; parser.nextToken() != JsonToken.END_ARRAY; size += bounded.count()) {
                items.add(item(parser, bounded));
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
        if (!list.isEmpty() && Records.list(object).isPresent()) {
            records.startList(object);
            items.forEach(this::take);
        } else {
            take(new Item(line, object));
        }
    }
}
