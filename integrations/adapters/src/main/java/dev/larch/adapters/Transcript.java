package dev.larch.adapters;

import dev.larch.Filter;
import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * One conversation's messages as memories. It appends, and erases only what was refused or undone.
 *
 * <p>When a framework clears or rewrites the history, a <em>restart</em> is appended: an unsearchable memory whose
 * {@code chat.role} is {@code restart}, and whose {@code chat.kept} lists the ids of the messages that the history now
 * begins with. So the window moves, and nothing is forgotten, embedded again or stored twice.
 */
record Transcript(MemorySpace space, String session, MessageFormat format, boolean recallToolResults) {
    private static final String RESTART = "restart";
    private static final String KEPT = "chat.kept";
    private static final int MOST_WRITES_OF_A_TOOL = 32;

    static boolean isRestart(Memory memory) {
        return RESTART.equals(memory.metadata().get(Turn.ROLE));
    }

    boolean holds(Memory memory) {
        return memory.session().equals(session)
                && (isRestart(memory) || turn(memory).isPresent());
    }

    Optional<Turn> turn(Memory memory) {
        return Turn.of(memory, format.name());
    }

    List<Memory> latest(int count) {
        return latest(this::holds, count);
    }

    /** The last message that passes the test, whether or not the window still has it. */
    Optional<Memory> last(Predicate<Turn> test) {
        return latest(
                        memory -> memory.session().equals(session)
                                && turn(memory).filter(test).isPresent(),
                        1)
                .stream()
                .findAny();
    }

    private List<Memory> latest(Predicate<Memory> test, int count) {
        Filter filter = session.isEmpty() ? Filter.all() : Filter.all().session(session);
        return space.latest(filter.matching(test), count);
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
        if (!turns.isEmpty() && turns.get(0).role() == Turn.Role.TOOL) {
            last(Turn::callsTools).ifPresent(this::linkToWrites);
        }
        TurnWriter writer = new TurnWriter(this, recallToolResults);
        turns.forEach(writer::add);
        store(writer.memories());
    }

    void appendResults(Turn results) {
        TurnWriter writer = new TurnWriter(this, recallToolResults);
        writer.addResults(results);
        store(writer.memories());
    }

    /** Whatever was stored while a tool ran may have come from its arguments, which must not outlive it. */
    private void linkToWrites(Memory call) {
        Filter since = Filter.all()
                .from(call.time())
                .matching(memory ->
                        memory.id().equals(call.id()) || !memory.metadata().containsKey(Turn.ROLE));
        List<Memory> written = space.latest(since, MOST_WRITES_OF_A_TOOL);
        for (int i = written.size() - 1; i >= 0 && !written.get(i).id().equals(call.id()); i--) {
            forgetWith(call, written.get(i));
        }
    }

    void forgetWith(Memory call, Memory written) {
        try {
            space.link(call.id(), Link.FORGOTTEN_WITH, written.id());
        } catch (NoSuchElementException forgottenMeanwhile) {
            erase(call);
        }
    }

    void erase(Memory memory) {
        DocumentStore.remove(space, List.of(memory.id()));
    }

    /** Makes these turns the history, storing only those that none of the known messages holds already. */
    void restart(List<Turn> turns, List<Memory> known) {
        List<Memory> unused = new ArrayList<>(known);
        List<Turn> unusedTurns = new ArrayList<>();
        unused.removeIf(memory -> turn(memory).isEmpty());
        unused.forEach(memory -> unusedTurns.add(turn(memory).orElseThrow()));
        TurnWriter writer = new TurnWriter(this, recallToolResults);
        List<String> kept = new ArrayList<>();
        for (Turn turn : turns) {
            int at = unusedTurns.indexOf(turn);
            if (at >= 0) {
                unusedTurns.remove(at);
                kept.add(unused.remove(at).id());
            } else {
                kept.add(writer.add(turn));
                withdrawIfUndone(turn);
            }
        }
        List<Memory> writes = new ArrayList<>(writer.memories());
        writes.add(restartEntry("", kept));
        store(writes);
    }

    /** A framework rewrites a result as a failure when it rolls the tool back, and the booking is then no more. */
    private void withdrawIfUndone(Turn turn) {
        if (recallToolResults
                && turn.role() == Turn.Role.TOOL
                && !turn.calls().contains("")
                && format.toolResults().apply(turn).isEmpty()) {
            space.forget(Filter.all()
                    .session(session)
                    .speaker(Turn.Role.TOOL.label())
                    .metadata(Turn.CALLS, turn.calls())
                    .matching(Memory::searchable));
        }
    }

    /** Makes these stored messages the history. A restart with the id of the last one takes its place. */
    void keep(String restartId, List<String> kept) {
        store(List.of(restartEntry(restartId, kept)));
    }

    private Memory restartEntry(String id, List<String> kept) {
        return Memory.builder()
                .id(id)
                .session(session)
                .speaker(RESTART)
                .searchable(false)
                .payload(new byte[0])
                .metadata(Turn.ROLE, RESTART)
                .metadata(KEPT, kept)
                .build();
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
