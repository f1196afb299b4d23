package dev.larch.adapters;

import dev.larch.Filter;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * One conversation's messages as memories. It only ever appends.
 *
 * <p>When a framework clears or rewrites the history, a <em>restart</em> is appended: an unsearchable memory whose
 * {@code chat.role} is {@code restart}, and whose {@code chat.kept} lists the ids of the messages that the history now
 * begins with. So the window moves, and nothing is forgotten, embedded again or stored twice.
 */
record Transcript(MemorySpace space, String session, String format) {
    private static final String RESTART = "restart";
    private static final String KEPT = "chat.kept";

    static boolean isRestart(Memory memory) {
        return RESTART.equals(memory.metadata().get(Turn.ROLE));
    }

    boolean holds(Memory memory) {
        return memory.session().equals(session)
                && (isRestart(memory) || turn(memory).isPresent());
    }

    Optional<Turn> turn(Memory memory) {
        return Turn.of(memory, format);
    }

    List<Memory> latest(int count) {
        Filter filter = session.isEmpty() ? Filter.all() : Filter.all().session(session);
        return space.latest(filter.matching(this::holds), count);
    }

    /** The messages that the end of a transcript stands for, once its last restart is applied. */
    List<Memory> resolve(List<Memory> entries) {
        List<Memory> messages = new ArrayList<>();
        for (Memory entry : entries) {
            if (!isRestart(entry)) {
                messages.add(entry);
                continue;
            }
            messages.clear();
            if (entry.metadata().get(KEPT) instanceof List<?> ids) {
                ids.forEach(id -> space.get(String.valueOf(id)).ifPresent(messages::add));
            }
        }
        return messages;
    }

    void append(List<Turn> turns) {
        store(turns.stream().map(turn -> turn.toMemory(session, format)).toList());
    }

    /** Makes these turns the history, storing only those that none of the known messages holds already. */
    void restart(List<Turn> turns, List<Memory> known) {
        List<Memory> unused = new ArrayList<>(known);
        List<Turn> unusedTurns = new ArrayList<>();
        unused.removeIf(memory -> turn(memory).isEmpty());
        unused.forEach(memory -> unusedTurns.add(turn(memory).orElseThrow()));
        List<Memory> writes = new ArrayList<>();
        List<String> kept = new ArrayList<>();
        for (Turn turn : turns) {
            int at = unusedTurns.indexOf(turn);
            if (at >= 0) {
                unusedTurns.remove(at);
                kept.add(unused.remove(at).id());
            } else {
                String id = UUID.randomUUID().toString();
                writes.add(turn.toMemory(session, format).toBuilder().id(id).build());
                kept.add(id);
            }
        }
        writes.add(Memory.builder()
                .session(session)
                .speaker(RESTART)
                .searchable(false)
                .payload(new byte[0])
                .metadata(Turn.ROLE, RESTART)
                .metadata(KEPT, kept)
                .build());
        store(writes);
    }

    /**
     * History is in time order, and a clock can step back or differ between replicas. A message that was dated before
     * its predecessor is therefore stored again with that one's time, where arrival breaks the tie.
     */
    private void store(List<Memory> memories) {
        if (memories.isEmpty()) {
            return;
        }
        Instant last = latest(1).stream().map(Memory::time).findAny().orElse(Instant.MIN);
        List<Memory> stored = space.rememberAll(memories);
        if (stored.get(0).time().isBefore(last)) {
            space.rememberAll(stored.stream()
                    .map(memory -> memory.toBuilder().time(last).build())
                    .toList());
        }
    }
}
