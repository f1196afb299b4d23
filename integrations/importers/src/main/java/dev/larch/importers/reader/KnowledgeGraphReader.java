package dev.larch.importers.reader;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Memory;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.pass.FieldNames;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.SkipReason;
import java.util.Map;
import java.util.TreeMap;

/** Reads the entities and relations of the MCP memory server, and Mem0's relations, as facts that name their subject. */
final class KnowledgeGraphReader implements HistoryReader<JsonRecord> {
    private static final String MCP = "the MCP memory server's graph";

    private final MemoryCollector collector;

    KnowledgeGraphReader(MemoryCollector collector) {
        this.collector = collector;
    }

    @Override
    public boolean recognizes(JsonRecord record) {
        boolean entity = record.hasAny("name")
                && (record.hasAny("entityType")
                        || record.json().path("observations").isArray());
        boolean relation = record.hasAny("from", "source")
                && record.hasAny("relationType", "relationship", "relation")
                && record.hasAny("to", "target", "destination");
        return (entity || relation) && !FieldNames.hasText(record.json());
    }

    @Override
    public void read(JsonRecord record) {
        String subject = DisplayText.cut(record.string("name", "from", "source"), 200);
        String relation = record.string("relationType", "relationship", "relation");
        String type = DisplayText.cut(record.string("entityType"), 200);
        JsonNode observations = record.json().path("observations");
        if (!relation.isEmpty()) {
            String text =
                    subject + " " + relation.replace('_', ' ') + " " + record.string("to", "target", "destination");
            add(
                    record.hasAny("relationType") ? MCP : "a Mem0 export",
                    text,
                    Map.of("entity", subject, "relationType", relation));
        } else if (observations.isEmpty()) {
            add(
                    MCP,
                    subject + (type.isEmpty() ? "" : " (" + type + ")"),
                    Map.of("entity", subject, "entityType", type));
        }
        for (JsonNode observation : observations) {
            String text = MessageContent.text(observation);
            if (MemoryCollector.isBlank(text)) {
                collector.skip(SkipReason.NO_TEXT);
            } else {
                add(MCP, subject + ": " + text, Map.of("entity", subject, "entityType", type));
            }
        }
    }

    private void add(String format, String text, Map<String, String> metadata) {
        Memory.Builder fact = Memory.builder()
                .id(collector.ids.of("graph", text))
                .text(text)
                .kind(Memory.Kind.SEMANTIC)
                .metadata(new TreeMap<>(metadata));
        collector.addMessage(format, "", fact, "");
    }
}
