package dev.larch.internal.persistence.space;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Repaired;
import dev.larch.internal.persistence.State;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.WritePlan;
import dev.larch.internal.persistence.file.Log;
import dev.larch.internal.persistence.journal.Journal;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One open space: the calls on it, and the order in which they run.
 *
 * <p>{@code turn} is held by whoever plans, appends, loads or rewrites. Readers share the {@link StateHolder}, and are kept
 * out of it only while the state changes or is swapped. A force holds neither, so writers share it.
 */
final class OpenSpace<S extends State> {
    private final String name;
    private final Volume volume;
    private final State.Factory<S> factory;
    private final Runnable purgeIsDue;
    private final ReentrantLock turn = new ReentrantLock();
    private final StateHolder<S> holder = new StateHolder<>();
    private final LeasedState<S> leased;
    private final Purge<S> purge;

    /** A write that is visible, and the step that makes it durable, which is to be run with no lock held. */
    record UnforcedWrite<T>(T result, Runnable force, boolean redactionIsDue) {}

    OpenSpace(String name, Volume volume, State.Factory<S> factory, Runnable purgeIsDue) {
        this.name = name;
        this.volume = volume;
        this.factory = factory;
        this.purgeIsDue = purgeIsDue;
        this.leased = new LeasedState<>(name, volume, factory, holder, purgeIsDue);
        this.purge = new Purge<>(leased, holder);
    }

    <T> T read(Function<S, T> reader, boolean catchUp) {
        holder.reading().lock();
        try {
            LoadedState<S> loaded = holder.loaded();
            if (loaded != null && (!catchUp || isCurrent(loaded))) {
                return reader.apply(loaded.state);
            }
        } finally {
            holder.reading().unlock();
        }
        S state = inTurn(this::enterCurrent);
        try {
            return reader.apply(state);
        } finally {
            holder.reading().unlock();
        }
    }

    /** A read inside another call on the space sees what that call sees. */
    private boolean isCurrent(LoadedState<S> loaded) {
        return (leased.lease().exclusive() && leased.lease().journal().isOpen())
                || holder.depth() > 1
                || turn.isHeldByCurrentThread()
                || (turn.isLocked() && leased.lease().endsAt(loaded.position));
    }

    @SuppressWarnings("LockNotBeforeTry") // The caller unlocks, after it has given up the turn.
    private S enterCurrent() {
        S state = leased.current(false).state;
        holder.reading().lock();
        return state;
    }

    <T> UnforcedWrite<T> write(Function<S, WritePlan<T>> planner) {
        return inTurn(() -> {
            while (true) {
                LoadedState<S> current = leased.current(true);
                WritePlan<T> plan = planner.apply(current.state);
                if (plan.entries().isEmpty() || commit(current, plan.entries())) {
                    // A plan with no entries waits too: it may rest on a write that is not durable yet.
                    Runnable step = leased.nextForce(current);
                    return new UnforcedWrite<>(plan.result(), step, current.state.redactionIsDue());
                }
            }
        });
    }

    private boolean commit(LoadedState<S> current, List<JournalEntry> entries) {
        Journal journal = leased.lease().journal();
        boolean erases = entries.stream().anyMatch(entry -> current.state.erases(entry.type()));
        if (erases && !current.unpurged) {
            leased.lease().unpurged(true);
        }
        current.nodes.touch();
        Optional<JournalPosition> end = journal.append(current.position, JournalPosition.freshId(), entries);
        if (end.isEmpty()) {
            leased.fellBehind();
            return false;
        }
        leased.apply(current, entries, end.get(), journal::retract);
        if (erases) {
            purgeIsDue.run();
        }
        return true;
    }

    /** Makes the writes so far durable, without waiting for whoever has the turn. */
    void force() {
        leased.force();
    }

    void derive(Consumer<S> change) {
        runInTurn(() -> {
            leased.ensureLease(false);
            LoadedState<S> present = holder.loaded();
            LoadedState<S> loaded = present != null ? present : leased.current(false);
            if (loaded.isEmpty()) {
                // Maps without a journal would say that it was lost.
                return;
            }
            holder.change(() -> {
                try {
                    change.accept(loaded.state);
                } catch (RuntimeException | Error e) {
                    if (volume.durable()) {
                        holder.drop();
                    }
                    throw e;
                }
            });
        });
    }

    void checkpoint(Consumer<JournalEntry> entries) {
        runInTurn(() -> leased.current(false).state.checkpoint(entries));
    }

    /** Rewrites the journal from the state. A space that has none gets one only if {@code create} says so. */
    void rewrite(BiConsumer<S, Consumer<JournalEntry>> author, boolean create) {
        runInTurn(() -> {
            boolean done = !create && leased.current(false).isEmpty();
            while (!done) {
                done = leased.tryRewrite(leased.current(true), author);
            }
        });
    }

    void redactIfDue() {
        runInTurn(purge::redactIfDue);
    }

    void purge() {
        runInTurn(purge::run);
    }

    void purgeJournal() {
        runInTurn(purge::purgeJournal);
    }

    void erase() {
        runInTurn(this::deleteFiles);
    }

    /** Needs no state, so it works on a damaged space too. The journal goes last: the rest without it is damage. */
    private void deleteFiles() {
        leased.ensureLease(true);
        holder.drop();
        leased.lease().cache().clear();
        leased.lease().withdrawTally();
        try {
            leased.lease().unpurged(true);
        } catch (StorageException e) {
            // Erasing is how a user makes room on a full disk, so it goes on without the note.
            Log.warn("If this process dies now, erase the space again", e);
        }
        leased.lease().journal().erase();
        leased.release();
    }

    Optional<Repaired> repair() {
        return inTurn(() -> {
            leased.ensureLease(true);
            if (!volume.durable()) {
                return Optional.empty();
            }
            // Files can be damaged under their writer, whose state is then the best copy there is.
            LoadedState<S> live = leased.lease().exclusive() ? holder.loaded() : null;
            if (live != null ? volume.check(name).isEmpty() : loads()) {
                return Optional.empty();
            }
            Repaired repaired;
            try (Salvage salvage = leased.lease().salvage()) {
                SpaceRepair<S> repair = new SpaceRepair<>(name, factory, salvage);
                repaired = live != null ? repair.fromState(live.state) : repair.fromFiles();
            }
            leased.release();
            leased.current(true);
            return Optional.of(repaired);
        });
    }

    private boolean loads() {
        holder.drop();
        try {
            leased.current(true);
            return true;
        } catch (StorageException e) {
            if (e.reason() != Reason.DAMAGED) {
                throw e;
            }
            return false;
        }
    }

    /** Purges, saves and releases the space for good. */
    void close() {
        runInTurn(() -> {
            try {
                purge.runAndSave();
            } finally {
                leased.close();
            }
        });
    }

    private <T> T inTurn(Supplier<T> work) {
        if (holder.depth() > 0) {
            throw new IllegalStateException("A space cannot be changed from inside a read of it");
        }
        turn.lock();
        try {
            return work.get();
        } finally {
            turn.unlock();
        }
    }

    private void runInTurn(Runnable work) {
        inTurn(() -> {
            work.run();
            return this;
        });
    }
}
