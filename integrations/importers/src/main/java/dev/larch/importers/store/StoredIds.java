package dev.larch.importers.store;

import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.importers.pass.ContentIds;
import dev.larch.importers.pass.ReadMemory;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Finds the id under which a space holds a message or note. That may be the one that release 1.0 gave it, and equal
 * paragraphs of two notes share the first of their ids, which goes to whichever came first.
 */
final class StoredIds {
    private final MemorySpace space;
    private final Map<String, Optional<Memory>> holders = new HashMap<>();

    /** Serves one batch. */
    StoredIds(MemorySpace space) {
        this.space = space;
    }

    /** What has an id, in the space or earlier in the batch. */
    Optional<Memory> holder(String id) {
        return holders.computeIfAbsent(id, space::get);
    }

    void hold(Memory memory) {
        holders.put(memory.id(), Optional.of(memory));
    }

    /** The memory under the id that is its own already, or else under one that is free. */
    Memory place(ReadMemory read) {
        Memory memory = read.memory();
        if (read.otherId().isEmpty() || read.otherId().equals(memory.id())) {
            return memory;
        }
        boolean moved = holder(memory.id())
                .map(stored -> isAnotherNote(stored, memory))
                .orElseGet(() -> holder(read.otherId())
                        .filter(stored -> isSameRecord(stored, memory))
                        .isPresent());
        return moved ? memory.toBuilder().id(read.otherId()).build() : memory;
    }

    private static boolean isSameRecord(Memory stored, Memory memory) {
        return !isAnotherNote(stored, memory)
                && (stored.session().equals(memory.session())
                        || (stored.session().isEmpty() && isAtTheSameTime(stored, memory)));
    }

    private static boolean isAnotherNote(Memory stored, Memory memory) {
        return !noteName(stored).isEmpty() && !noteName(stored).equals(noteName(memory));
    }

    private static String noteName(Memory memory) {
        return Objects.toString(memory.metadata().get(ReadMemory.NOTE_NAME), "");
    }

    private static boolean isAtTheSameTime(Memory one, Memory other) {
        return one.hasTime() && other.hasTime() && one.time().equals(other.time());
    }

    /** Whether it is held with the same words. A later export's new title or nickname makes no new version. */
    boolean isUnchanged(ReadMemory read, Memory placed) {
        boolean moved = !placed.id().equals(read.memory().id());
        return !read.otherId().isEmpty()
                && holder(placed.id())
                        .filter(stored -> ContentIds.composed(stored.text()).equals(ContentIds.composed(placed.text())))
                        .filter(stored ->
                                !stored.speaker().isEmpty() || placed.speaker().isEmpty())
                        .filter(stored -> moved || !placed.hasTime() || isAtTheSameTime(stored, placed))
                        .isPresent();
    }
}
