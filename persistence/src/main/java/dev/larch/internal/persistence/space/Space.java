package dev.larch.internal.persistence.space;

import static java.util.Objects.requireNonNull;

import dev.larch.internal.persistence.Entry;
import dev.larch.internal.persistence.Plan;
import dev.larch.internal.persistence.State;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.file.Log;
import dev.larch.internal.persistence.journal.Journal;
import dev.larch.internal.persistence.journal.Position;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One open space: its lease, its state, and the order in which they change.
 *
 * <p>{@code turn} is held by whoever plans, appends, loads or rewrites. {@code view} is held shared by readers, and
 * alone, after {@code turn}, only while the state changes or is swapped. A force holds neither, so writers share it.
 * Whenever the state may differ from the journal it is dropped, and the next call loads it again.
 */
final class Space<S extends State> {
    private final String name;
    private final Volume volume;
    private final State.Factory<S> factory;
    private final Runnable purgeIsDue;
    private final ReentrantLock turn = new ReentrantLock();
    private final ReentrantReadWriteLock view = new ReentrantReadWriteLock();

    private @Nullable Lease lease;
    private @Nullable Image<S> image;
    private boolean closed;
    private volatile @Nullable Runnable force;

    Space(String name, Volume volume, State.Factory<S> factory, Runnable purgeIsDue) {
        this.name = name;
        this.volume = volume;
        this.factory = factory;
        this.purgeIsDue = purgeIsDue;
    }

    <T> T read(Function<S, T> reader) {
        S state = lockCurrent();
        try {
            return reader.apply(state);
        } finally {
            view.readLock().unlock();
        }
    }

    @SuppressWarnings("LockNotBeforeTry") // The caller unlocks.
    private S lockCurrent() {
        view.readLock().lock();
        if (image != null && (isCurrent() || view.getReadHoldCount() > 1 || turn.isHeldByCurrentThread())) {
            return image.state;
        }
        view.readLock().unlock();
        return inTurn(() -> {
            S state = current(false).state;
            view.readLock().lock();
            return state;
        });
    }

    private boolean isCurrent() {
        return lease != null && lease.exclusive() && lease.journal().isOpen();
    }

    /** Writes, and returns the result with the step that makes it durable, which is to be run with no lock held. */
    <T> Written<T> write(Function<S, Plan<T>> planner) {
        return inTurn(() -> {
            while (true) {
                Image<S> current = current(true);
                Plan<T> plan = planner.apply(current.state);
                if (plan.entries().isEmpty() || commit(current, plan.entries())) {
                    // A plan with no entries waits too: it may rest on a write that is not durable yet.
                    Journal journal = lease().journal();
                    Position end = current.position;
                    Runnable step = () -> journal.force(end);
                    force = step;
                    return new Written<>(plan.result(), step);
                }
            }
        });
    }

    /** A write that is visible. */
    record Written<T>(T result, Runnable force) {}

    private boolean commit(Image<S> current, List<Entry> entries) {
        Journal journal = lease().journal();
        boolean erases = false;
        for (Entry entry : entries) {
            erases |= current.state.erases(entry.type());
        }
        if (erases && !current.unpurged) {
            lease().unpurged(true);
        }
        current.nodes.touch();
        Optional<Position> end = journal.append(current.position, Position.freshId(), entries);
        if (end.isEmpty()) {
            return false;
        }
        view.writeLock().lock();
        try {
            entries.forEach(current::apply);
            current.state.settle();
            current.position = end.get();
        } catch (RuntimeException | Error e) {
            dropImage();
            journal.retract();
            throw e;
        } finally {
            view.writeLock().unlock();
        }
        if (erases) {
            purgeIsDue.run();
        }
        return true;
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
            S state = current(false).state;
            view.writeLock().lock();
            try {
                change.accept(state);
            } catch (RuntimeException | Error e) {
                if (volume.durable()) {
                    dropImage();
                }
                throw e;
            } finally {
                view.writeLock().unlock();
            }
        });
    }

    void checkpoint(Consumer<Entry> entries) {
        runInTurn(() -> current(false).state.checkpoint(entries));
    }

    /** Rewrites the journal from the state. A space that has none gets one only if {@code create} says so. */
    void rewrite(BiConsumer<S, Consumer<Entry>> author, boolean create) {
        runInTurn(() -> {
            boolean done = !create && current(false).isEmpty();
            while (!done) {
                done = tryRewrite(current(true), author);
            }
        });
    }

    /** Compacts the space if its files hold erased bytes and no other writer has it. */
    void purge() {
        runInTurn(() -> {
            Image<S> current = current(false);
            while (lease().writable() && (current.unpurged || lease().unpurged()) && !current.isEmpty()) {
                tryRewrite(current, State::checkpoint);
                current = current(false);
            }
        });
    }

    /** The new state is built while the entries are written, so entries that cannot be applied replace nothing. */
    private boolean tryRewrite(Image<S> old, BiConsumer<S, Consumer<Entry>> author) {
        old.nodes.touch();
        Image<S> fresh = Image.empty(name, factory, lease().cache());
        Optional<Position> end = Optional.empty();
        try {
            end = lease().journal().rewrite(old.position, out -> {
                author.accept(old.state, out.andThen(fresh.state::apply));
                fresh.state.settle();
            });
        } finally {
            if (end.isEmpty()) {
                fresh.nodes.close();
            }
        }
        if (end.isPresent()) {
            fresh.position = end.get();
            show(fresh);
            lease().cache().clear();
            lease().unpurged(false);
        }
        return end.isPresent();
    }

    /** Needs no state, so it works on a damaged space too. */
    void erase() {
        runInTurn(() -> {
            ensureLease(true);
            try {
                lease().unpurged(true);
            } catch (StorageException e) {
                // Erasing is how a user makes room on a full disk, so it goes on without the note.
                Log.warn("If this process dies now, erase the space again", e);
            }
            lease().journal().erase();
            dropImage();
            lease().cache().clear();
            release();
        });
    }

    Optional<Path> repair() {
        return inTurn(() -> {
            ensureLease(true);
            if (!volume.durable()) {
                return Optional.empty();
            }
            try {
                return Repair.run(name, factory, lease(), this::dropImage, () -> current(true));
            } finally {
                release();
            }
        });
    }

    /** Purges, saves and releases the space for good. */
    void close() {
        runInTurn(() -> {
            try {
                if (image != null && lease().writable()) {
                    if (volume.durable() && (image.unpurged || lease().unpurged())) {
                        purge();
                    }
                    save();
                }
            } finally {
                closed = true;
                release();
            }
        });
    }

    private void save() {
        Image<S> current = image;
        if (current != null && lease().journal().isOpen()) {
            lease().journal().force(current.position);
            view.writeLock().lock();
            try {
                image = null;
                current.save();
            } finally {
                view.writeLock().unlock();
            }
        }
    }

    /** Returns a state that holds all of the journal. The caller has the turn. */
    private Image<S> current(boolean write) {
        ensureLease(write);
        if (image == null || !lease().exclusive()) {
            new CatchUp().run();
        }
        return requireNonNull(image);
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

    private void show(@Nullable Image<S> next) {
        view.writeLock().lock();
        try {
            Image<S> old = image;
            image = next;
            if (old != null) {
                old.nodes.close();
            }
        } finally {
            view.writeLock().unlock();
        }
    }

    private void dropImage() {
        show(null);
    }

    private void release() {
        try (Lease old = lease) {
            dropImage();
            if (old != null) {
                force = null;
                lease = null;
            }
        }
    }

    private <T> T inTurn(Supplier<T> work) {
        if (view.getReadHoldCount() > 0) {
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

    /** Loads the state, or applies what others have appended. Readers are kept out only if there is something. */
    private final class CatchUp implements Journal.Replay {
        private boolean changing;
        private long sequence;

        void run() {
            boolean done = false;
            try {
                if (image == null) {
                    begin();
                    image = Image.saved(name, factory, lease().cache());
                }
                Position from = image == null ? Position.NONE : image.position;
                sequence = from.sequence();
                finish(lease().journal().readAfter(from, this));
                done = true;
            } finally {
                if (changing) {
                    try {
                        if (!done) {
                            dropImage();
                        }
                    } finally {
                        view.writeLock().unlock();
                    }
                }
            }
        }

        private void finish(Position end) {
            Image<S> target = target();
            if (!end.equals(target.position)) {
                target.nodes.touch();
                guarded(target.state::settle);
                target.position = end;
            }
            if (changing && lease().writable() && (target.unpurged || lease().unpurged())) {
                purgeIsDue.run();
            }
        }

        @Override
        public void restart() {
            begin();
            dropImage();
            sequence = 0;
        }

        @Override
        public void accept(Entry entry) {
            begin();
            sequence++;
            Image<S> target = target();
            guarded(() -> target.apply(entry));
        }

        private void guarded(Runnable step) {
            begin();
            try {
                step.run();
            } catch (StorageException e) {
                throw e;
            } catch (RuntimeException e) {
                throw new StorageException(
                        Reason.DAMAGED,
                        "Entry " + sequence + " of this space's journal cannot be applied. Run repair on the space to"
                                + " save everything else, or restore a backup.",
                        e);
            }
        }

        private Image<S> target() {
            if (image == null) {
                image = Image.empty(name, factory, lease().cache());
            }
            return image;
        }

        private void begin() {
            if (!changing) {
                view.writeLock().lock();
                changing = true;
            }
        }
    }
}
