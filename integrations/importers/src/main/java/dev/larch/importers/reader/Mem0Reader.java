package dev.larch.importers.reader;

import dev.larch.Memory;
import dev.larch.importers.pass.MemoryCollector;

/** Reads a memory as Mem0 lists it. It is a fact about its user, whom the text does not name. */
final class Mem0Reader implements HistoryReader<JsonRecord> {
    private final MemoryCollector collector;
    private final PlainRecordReader plain;

    Mem0Reader(MemoryCollector collector, PlainRecordReader plain) {
        this.collector = collector;
        this.plain = plain;
    }

    @Override
    public boolean recognizes(JsonRecord record) {
        return !record.hasAny("text")
                && !record.string("id").isEmpty()
                && !record.string("memory").isEmpty()
                && record.hasAny("hash", "user_id", "userId", "agent_id", "run_id", "categories", "event");
    }

    @Override
    public void read(JsonRecord record) {
        if (record.string("event").equals("DELETE")) {
            collector.skip("deleted in Mem0");
            return;
        }
        Memory memory = plain.memory(record.json(), collector.tally::extraField);
        String owner = MemoryCollector.name(record.string("user_id", "userId", "agent_id"));
        Memory fact = memory.toBuilder()
                .kind(Memory.Kind.SEMANTIC)
                .speaker(owner.isEmpty() ? memory.speaker() : owner)
                .session(memory.session().isEmpty() ? record.string("run_id", "runId") : memory.session())
                .build();
        collector.add("a Mem0 export", owner, fact, fact.id());
    }
}
