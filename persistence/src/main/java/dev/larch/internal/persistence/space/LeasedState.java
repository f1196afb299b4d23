package dev.larch.internal.persistence.space;

import static java.util.Objects.requireNonNull;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.State;
import dev.larch.internal.persistence.journal.Journal;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A space's lease and the state that is loaded under it, kept in step: whenever the state may differ from the journal
 * it is dropped, and the next call loads it again. Only the thread that has the space's turn changes either.
 */
final class LeasedState<S extends State> {
    private final String name;
    private final Volume volume;
    private final State.Factory<S> factory;
    private final StateHolder<S> holder;
    private final Runnable purgeIsDue;

    private @Nullable Lease lease;
    private boolean closed;
    private volatile @Nullable Runnable force;

    LeasedState(String name, Volume volume, State.Factory<S> factory, StateHolder<S> holder, Runnable purgeIsDue) {
        this.name = name;
        this.volume = volume;
        this.factory = factory;
        this.holder = holder;
        this.purgeIsDue = purgeIsDue;
    }

    /** Returns a state that holds all of the journal. */
    LoadedState<S> current(boolean write) {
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

    void ensureLease(boolean write) {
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

    /** The writer that made this a snapshot may have died since, leaving its purge undone. */
    boolean tryToWrite() {
        if (closed) {
            return false;
        }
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

    Lease lease() {
        return requireNonNull(lease);
    }

    void apply(LoadedState<S> current, List<JournalEntry> entries, JournalPosition end, Runnable undo) {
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

    /**
     * Follows a journal's refusal of a state that is behind it. A shared journal is simply read on. One that nobody
     * else can write has outrun its own state in a call that failed, and is opened again, as after a crash.
     */
    void fellBehind() {
        if (lease().exclusive()) {
            release();
        }
    }

    /** The new state is built while the entries are written, so entries that cannot be applied replace nothing. */
    boolean tryRewrite(LoadedState<S> old, BiConsumer<S, Consumer<JournalEntry>> author) {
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
        } else {
            fellBehind();
        }
        return end.isPresent();
    }

    /** Returns the step that makes a state's writes durable, and keeps it for {@link #force}. */
    Runnable nextForce(LoadedState<S> current) {
        Runnable step = forceStep(current);
        force = step;
        return step;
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

    Runnable tally(LoadedState<S> loaded) {
        return lease().tally(loaded.position, loaded.state.size());
    }

    /** Makes the writes so far durable, without waiting for whoever has the turn. */
    void force() {
        Runnable step = force;
        if (step != null) {
            step.run();
        }
    }

    boolean needsPurge(LoadedState<S> loaded) {
        return volume.durable() && lease().writable() && !loaded.isEmpty() && (loaded.unpurged || lease().unpurged());
    }

    void save() {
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

    void release() {
        Lease old = lease;
        try (old) {
            holder.drop();
            force = null;
            lease = null;
        }
    }

    /** Releases the lease, and takes no other. */
    void close() {
        closed = true;
        release();
    }
}
