package dev.larch.importers.reader;

import static dev.larch.importers.pass.FieldNames.first;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Memory;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.SkipReason;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads one conversation of the LoCoMo benchmark, without its questions and summaries. */
final class LocomoReader implements HistoryReader<JsonRecord> {
    private static final Pattern SESSION = Pattern.compile("session_\\d{1,9}");

    private final MemoryCollector collector;
    private final Supplier<String> places;

    LocomoReader(MemoryCollector collector, Supplier<String> places) {
        this.collector = collector;
        this.places = places;
    }

    @Override
    public boolean recognizes(JsonRecord record) {
        return !record.hasAny("text") && !sessions(conversation(record)).isEmpty();
    }

    private static JsonNode conversation(JsonRecord record) {
        return record.json().path("conversation").isObject() ? record.json().path("conversation") : record.json();
    }

    private static List<String> sessions(JsonNode conversation) {
        return conversation
                .propertyStream()
                .filter(field -> field.getValue().isArray())
                .map(Map.Entry::getKey)
                .filter(SESSION.asMatchPredicate())
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    @Override
    public void read(JsonRecord record) {
        String place = places.get();
        String name = record.string("sample_id").isEmpty() ? place : record.string("sample_id");
        Set<String> all = collector.findings.locomoConversations;
        if (all.size() < 2) {
            all.add(name);
        }
        String prefix = all.size() > 1 && !collector.options.spacePerConversation() ? name + "/" : "";
        JsonNode conversation = conversation(record);
        for (String session : sessions(conversation)) {
            Instant time = collector.time(first(conversation, session + "_date_time"));
            for (JsonNode turn : conversation.path(session)) {
                String caption = first(turn, "blip_caption");
                String text = first(turn, "text") + (caption.isEmpty() ? "" : " " + caption);
                String id = first(turn, "dia_id");
                if (MemoryCollector.isBlank(text)) {
                    collector.skip(SkipReason.NO_TEXT);
                    continue;
                }
                Memory.Builder memory = Memory.builder()
                        .id(id.isEmpty() ? "" : prefix + id)
                        .text(text)
                        .speaker(MemoryCollector.name(first(turn, "speaker")))
                        .session(prefix + session.substring("session_".length()))
                        .time(time);
                collector.add("LoCoMo", name, memory.build(), "");
            }
        }
    }
}
