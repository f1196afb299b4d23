package dev.larch.internal.persistence.space;

import static java.util.Objects.requireNonNull;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Redaction;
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
import org.jspecify.annotations.Nullable;

/**
 * One open space: its lease, its state, and the order in which they change.
 *
 * <p>{@code turn} is held by whoever plans, appends, loads or rewrites. Readers share the {@link StateHolder}, and are kept
 * out of it only while the state changes or is swapped. A force holds neither, so writers share it. Whenever the state
 * may differ from the journal it is dropped, and the next call loads it again.
 */
final class OpenSpace<S extends State> {
    private final String name;
    private final Volume volume;
    private final State.Factory<S> factory;
    private final Runnable purgeIsDue;
    private final ReentrantLock turn = new ReentrantLock();
    private final StateHolder<S> holder = new StateHolder<>();

    private @Nullable Lease lease;
    private boolean closed;
    private volatile @Nullable Runnable force;

    /** A write that is visible, and the step that makes it durable, which is to be run with no lock held. */
    record UnforcedWrite<T>(T result, Runnable force, boolean redactionIsDue) {}

    OpenSpace(String name, Volume volume, State.Factory<S> factory, Runnable purgeIsDue) {
        this.name = name;
        this.volume = volume;
        this.factory = factory;
        this.purgeIsDue = purgeIsDue;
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
        return (lease().exclusive() && lease().journal().isOpen())
                || holder.depth() > 1
                || turn.isHeldByCurrentThread()
                || (turn.isLocked() && lease().endsAt(loaded.position));
    }

    @SuppressWarnings("LockNotBeforeTry") // The caller unlocks, after it has given up the turn.
    private S enterCurrent() {
        S state = current(false).state;
        holder.reading().lock();
        return state;
    }

    <T> UnforcedWrite<T> write(Function<S, WritePlan<T>> planner) {
        return inTurn(() -> {
            while (true) {
                LoadedState<S> current = current(true);
                WritePlan<T> plan = planner.apply(current.state);
                if (plan.entries().isEmpty() || commit(current, plan.entries())) {
                    // A plan with no entries waits too: it may rest on a write that is not durable yet.
                    Runnable step = forceStep(current);

                    force = step;
                    return new UnforcedWrite<>(plan.result(), step, current.state.redactionIsDue());
                }
            }
        });
    }

    private Runnable forceStep(LoadedState<S> current) {
        Journal journal = lease().journal();
        JournalPosition end = current.position;
        Runnable tally = tally(current);
        return () -> {
            journal.force(end);
            tally.run();
        };
    }

    private Runnable tally(LoadedState<S> loaded) {
        return lease().tally(loaded.position, loaded.state.size());
    }

    private boolean commit(LoadedState<S> current, List<JournalEntry> entries) {
        Journal journal = lease().journal();
        boolean erases = entries.stream().anyMatch(entry -> current.state.erases(entry.type()));
        if (erases && !current.unpurged) {
            lease().unpurged(true);
        }
        current.nodes.touch();
        Optional<JournalPosition> end = journal.append(current.position, JournalPosition.freshId(), entries);
        if (end.isEmpty()) {
            return false;
        }
        apply(current, entries, end.get(), journal::retract);
        if (erases) {
            purgeIsDue.run();
        }
        return true;
    }

    private void apply(LoadedState<S> current, List<JournalEntry> entries, JournalPosition end, Runnable undo) {
        holder.change(() -> {
            try {
                entries.forEach(current::apply);
                current.state.settle();
                current.position = end;
            } catch (RuntimeException | Error e) {
                holder.drop();
                undo.run();
                throw e;
            }
        });
    }

    /** Makes the writes so far durable, without waiting for whoever has the turn. */
    void force() {
        Runnable step = force;
        if (step != null) {
            step.run();
        }
    }

    void derive(Consumer<S> change) {
        runInTurn(() -> {
            ensureLease(false);
            LoadedState<S> present = holder.loaded();
            S state = (present != null ? present : current(false)).state;
            holder.change(() -> {
                try {
                    change.accept(state);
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
        runInTurn(() -> current(false).state.checkpoint(entries));
    }

    /** Rewrites the journal from the state. A space that has none gets one only if {@code create} says so. */
    void rewrite(BiConsumer<S, Consumer<JournalEntry>> author, boolean create) {
        runInTurn(() -> {
            boolean done = !create && current(false).isEmpty();
            while (!done) {
                done = tryRewrite(current(true), author);
            }
        });
    }

    /** Redacts if the state says that it is time. If another replica is quicker, its write will. */
    void redactIfDue() {
        runInTurn(() -> {
            LoadedState<S> loaded = holder.loaded();
            if (loaded != null && loaded.state.redactionIsDue()) {
                loaded.state.redaction().ifPresent(redaction -> tryRedact(loaded, redaction));
                loaded.dropIndexIfItHoldsErased();
            }
        });
    }

    /** Takes erased bytes out of the space's files, unless another writer has it. */
    void purge() {
        runInTurn(() -> {
            purgeJournal();
            LoadedState<S> loaded = holder.loaded();
            if (loaded != null && !loaded.isEmpty() && !loaded.unpurged && lease().writable()) {
                loaded.dropIndexIfItHoldsErased();
                endPurge();
            }
        });
    }

    /** The first half of a purge. A close does the second by saving the index over the old one, which writes less. */
    void purgeJournal() {
        runInTurn(() -> {
            if (closed || !tryToWrite()) {
                return;
            }
            LoadedState<S> current = current(false);
            // A purge that a dead process left between its two halves is not taken on trust.
            boolean doubtful = needsPurge(current) && !current.unpurged && !current.redacted;
            if ((doubtful || current.state.worthCompacting()) && !current.isEmpty()) {
                compactIfPossible(current);
                current = current(false);
            }
            while (current.unpurged && !tryPurge(current)) {
                current = current(false);
            }
        });
    }

    /** A redaction needs far less room on the disk. */
    private void compactIfPossible(LoadedState<S> current) {
        try {
            tryRewrite(current, State::checkpoint);
        } catch (StorageException e) {
            Log.warn("A space is compacted at a later purge", e);
        }
    }

    private boolean tryPurge(LoadedState<S> current) {
        Optional<Redaction> redaction = current.state.redaction();
        try {
            if (redaction.isPresent()) {
                return tryRedact(current, redaction.get());
            }
        } catch (StorageException e) {
            if (e.reason() != Reason.DAMAGED || holder.loaded() == null) {
                throw e;
            }
            Log.warn("A journal that was damaged while in use is written again from memory", e);
        }
        return tryRewrite(current, State::checkpoint);
    }

    private boolean tryRedact(LoadedState<S> current, Redaction redaction) {
        long operation = current.unpurged ? JournalPosition.freshPurgeId() : JournalPosition.freshId();
        current.nodes.touch();
        Optional<JournalPosition> end = lease().journal().redact(current.position, operation, redaction);
        if (end.isPresent()) {
            apply(current, List.of(redaction.mark()), end.get(), () -> {});
            current.redacted = true;
            tally(current).run();
        }
        return end.isPresent();
    }

    private void endPurge() {
        if (lease().unpurged()) {
            lease().cache().deleteLeftovers();
            lease().unpurged(false);
        }
    }

    /** The writer that made this a snapshot may have died since, leaving its purge undone. */
    private boolean tryToWrite() {
        if (lease == null || !lease.writable()) {
            Lease next = volume.open(name, false);
            if (!next.writable()) {
                next.close();
                return false;
            }
            release();
            lease = next;
        }
        return true;
    }

    private boolean needsPurge(LoadedState<S> loaded) {
        return volume.durable() && lease().writable() && !loaded.isEmpty() && (loaded.unpurged || lease().unpurged());
    }

    /** The new state is built while the entries are written, so entries that cannot be applied replace nothing. */
    private boolean tryRewrite(LoadedState<S> old, BiConsumer<S, Consumer<JournalEntry>> author) {
        old.nodes.touch();
        LoadedState<S> fresh = LoadedState.empty(name, factory, lease().cache());
        Optional<JournalPosition> end = Optional.empty();
        try {
            end = lease().journal().rewrite(old.position, out -> {
                author.accept(old.state, out.andThen(fresh.state::apply));
                fresh.state.settle();
                lease().withdrawTally();
            });
        } finally {
            if (end.isEmpty()) {
                fresh.nodes.close();
                if (lease().journal().isOpen()) {
                    forceStep(old).run();
                }
            }
        }
        if (end.isPresent()) {
            fresh.position = end.get();
            holder.show(fresh);
            tally(fresh).run();
            lease().cache().clear();
            lease().unpurged(false);
        }
        return end.isPresent();
    }

    void erase() {
        runInTurn(this::deleteFiles);
    }

    /** Needs no state, so it works on a damaged space too. The journal goes last: the rest without it is damage. */
    private void deleteFiles() {
        ensureLease(true);
        holder.drop();
        lease().cache().clear();
        lease().withdrawTally();
        try {
            lease().unpurged(true);
        } catch (StorageException e) {
            // Erasing is how a user makes room on a full disk, so it goes on without the note.
            Log.warn("If this process dies now, erase the space again", e);
        }
        lease().journal().erase();
        release();
    }

    Optional<Repaired> repair() {
        return inTurn(() -> {
            ensureLease(true);
            if (!volume.durable()) {
                return Optional.empty();
            }
            // Files can be damaged under their writer, whose state is then the best copy there is.
            LoadedState<S> live = lease().exclusive() ? holder.loaded() : null;
            if (live != null ? volume.check(name).isEmpty() : loads()) {
                return Optional.empty();
            }
            Repaired repaired;
            try (Salvage salvage = lease().salvage()) {
                SpaceRepair<S> repair = new SpaceRepair<>(name, factory, salvage);
                repaired = live != null ? repair.fromState(live.state) : repair.fromFiles();
            }
            release();
            current(true);
            return Optional.of(repaired);
        });
    }

    private boolean loads() {
        holder.drop();
        try {
            current(true);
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
                LoadedState<S> loaded = holder.loaded();
                boolean purges = loaded != null && needsPurge(loaded);
                if (purges) {
                    purgeJournal();
                }
                save();
                if (purges) {
                    endPurge();
                }
            } finally {
                closed = true;
                release();
            }
        });
    }

    private void save() {
        LoadedState<S> loaded = holder.loaded();
        if (loaded != null && lease().saves() && lease().journal().isOpen()) {
            forceStep(loaded).run();
            holder.change(() -> {
                try {
                    loaded.save();
                } finally {
                    holder.drop();
                }
            });
        }
    }

    /** Returns a state that holds all of the journal. The caller has the turn. */
    private LoadedState<S> current(boolean write) {
        ensureLease(write);
        boolean changed = (holder.loaded() == null || !lease().exclusive())
                && new CatchUp<>(name, factory, lease(), holder).run();
        LoadedState<S> loaded = requireNonNull(holder.loaded());
        if (changed) {
            loaded.dropIndexIfItHoldsErased();
            forceStep(loaded).run();
        }
        if (changed && needsPurge(loaded)) {
            purgeIsDue.run();
        }
        return loaded;
    }

    private void ensureLease(boolean write) {
        if (closed) {
            throw OpenSpaces.closed();
        }
        if (lease != null && !lease.journal().isOpen()) {
            release();
        }
        if (lease == null || (write && !lease.writable())) {
            Lease next = volume.open(name, write);
            release();
            lease = next;
        }
    }

    private Lease lease() {
        return requireNonNull(lease);
    }

    private void release() {
        Lease old = lease;
        try (old) {
            holder.drop();
            force = null;
            lease = null;
        }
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
