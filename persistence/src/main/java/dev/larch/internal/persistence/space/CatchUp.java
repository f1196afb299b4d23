package dev.larch.internal.persistence.space;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.State;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.journal.Journal;
import dev.larch.internal.persistence.journal.JournalPosition;

/** Loads a space's state, or applies what others have appended. Readers are kept out only if there is something. */
final class CatchUp<S extends State> implements Journal.Replay {
    private final String space;
    private final State.Factory<S> factory;
    private final Lease lease;
    private final StateHolder<S> holder;
    private boolean changing;
    private long sequence;

    CatchUp(String space, State.Factory<S> factory, Lease lease, StateHolder<S> holder) {
        this.space = space;
        this.factory = factory;
        this.lease = lease;
        this.holder = holder;
    }

    /** Leaves the state of the whole journal in the holder, and returns whether that took any change. */
    boolean run() {
        boolean done = false;
        try {
            if (holder.loaded() == null) {
                begin();
                lease.saved().ifPresent(saved -> holder.show(LoadedState.restored(space, factory, saved)));
            }
            LoadedState<S> start = holder.loaded();
            JournalPosition from = start == null ? JournalPosition.NONE : start.position;
            sequence = from.sequence();
            finish(lease.journal().readAfter(from, this));
            done = true;
            return changing;
        } finally {
            if (changing) {
                end(done);
            }
        }
    }

    @Override
    public void restart() {
        begin();
        holder.drop();
        sequence = 0;
    }

    @Override
    public void accept(JournalEntry entry) {
        sequence++;
        LoadedState<S> target = target();
        guarded(() -> target.apply(entry));
    }

    private void finish(JournalPosition end) {
        LoadedState<S> target = target();
        if (!end.equals(target.position)) {
            target.nodes.touch();
            guarded(target.state::settle);
            target.position = end;
        }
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

    private LoadedState<S> target() {
        LoadedState<S> loaded = holder.loaded();
        if (loaded == null) {
            loaded = LoadedState.empty(space, factory, lease.cache());
            holder.show(loaded);
        }
        return loaded;
    }

    @SuppressWarnings("LockNotBeforeTry") // The end of the run unlocks.
    private void begin() {
        if (!changing) {
            holder.changing().lock();
            changing = true;
        }
    }

    private void end(boolean done) {
        try {
            if (!done) {
                holder.drop();
            }
        } finally {
            holder.changing().unlock();
        }
    }
}
