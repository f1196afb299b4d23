package dev.larch.importers.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.importers.json.Json;
import dev.larch.importers.json.MemoryJson;
import dev.larch.importers.pass.ContentIds;
import dev.larch.importers.pass.ReadMemory;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Counts what {@link BatchWriter} would store in a space. A change to tags, links or feedback alone is not seen. */
public final class DryRun {
    private final MemorySpace space;
    private final ContentIds ids = new ContentIds();
    private long changed;
    private long replaced;

    public DryRun(MemorySpace space) {
        this.space = space;
    }

    public void add(ReadMemory read) {
        StoredIds stored = new StoredIds(space);
        Memory memory = stored.place(read);
        Optional<Memory> holder = stored.holder(memory.id());
        boolean held = stored.isUnchanged(read, memory)
                || holder.stream()
                        .flatMap(latest -> Stream.concat(latest.history().stream(), Stream.of(latest)))
                        .anyMatch(version ->
                                content(version, memory.hasTime()).equals(content(memory, memory.hasTime())));
        if (!held && ids.isFirst(memory.id(), Json.write(content(memory, memory.hasTime())))) {
            changed++;
            replaced += ids.isFirst(memory.id()) && holder.isEmpty() ? 0 : 1;
        }
    }

    private static ObjectNode content(Memory memory, boolean dated) {
        ObjectNode json = MemoryJson.write(memory).remove(List.of("version", "tags", "links", "feedback", "history"));
        return dated ? json : json.without("time");
    }

    public long changed() {
        return changed;
    }

    public long replaced() {
        return replaced;
    }
}
