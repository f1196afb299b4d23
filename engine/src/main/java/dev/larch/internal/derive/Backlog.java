package dev.larch.internal.derive;

import dev.larch.LarchException;
import dev.larch.internal.entry.Change.Queued;
import dev.larch.internal.state.Spaces;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/**
 * Does a task once for each memory that was written while the task's model was there.
 *
 * @param task its name in the journal
 * @param work takes a space and an id, and may see a memory again after a crash
 */
record Backlog(Spaces spaces, String task, BiConsumer<String, String> work) implements Derivation {
    private static final int TRIES = 3;
    private static final int PER_TURN = 16;

    Queued enqueue(String id) {
        return new Queued(id, task, TRIES);
    }

    @Override
    public Optional<Duration> run(String space, boolean complete, BooleanSupplier busy) {
        boolean more;
        do {
            more = takeTurn(space) == PER_TURN;
        } while (complete && more);
        return more ? Optional.of(Duration.ZERO) : Optional.empty();
    }

    private int takeTurn(String space) {
        int slotLimit = spaces.read(space, state -> state.catalog().slotLimit());
        List<Queued> tried = new ArrayList<>();
        try {
            spaces.read(space, state -> state.annotations().queued(task, PER_TURN))
                    .forEach(next -> attempt(space, next, tried));
        } finally {
            // A memory that was written again in the meantime has a new place in the queue, and keeps it.
            if (!tried.isEmpty()) {
                spaces.write(
                        space,
                        (state, changes) -> changes.addAll(tried.stream()
                                .filter(entry -> state.has(entry.id()) && state.require(entry.id()).slot < slotLimit)
                                .toList()));
            }
        }
        return tried.size();
    }

    private void attempt(String space, Queued next, List<Queued> tried) {
        try {
            work.accept(space, next.id());
            tried.add(new Queued(next.id(), task, 0));
        } catch (LarchException e) {
            if (e.reason() == LarchException.Reason.MODEL) {
                tried.add(new Queued(next.id(), task, next.triesLeft() - 1));
            }
            throw e;
        }
    }
}
