package dev.larch.internal.persistence.space;

import dev.larch.internal.persistence.Entry;
import dev.larch.internal.persistence.State;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.journal.Journal;
import dev.larch.internal.persistence.journal.Position;

/** Loads a space's state, or applies what others have appended. Readers are kept out only if there is something. */
final class CatchUp<S extends State> implements Journal.Replay {
    private final String space;
    private final State.Factory<S> factory;
    private final Lease lease;
    private final View<S> view;
    private boolean changing;
    private long sequence;

    CatchUp(String space, State.Factory<S> factory, Lease lease, View<S> view) {
        this.space = space;
        this.factory = factory;
        this.lease = lease;
        this.view = view;
    }

    /** Leaves an image of the whole journal in the view, and returns whether that took any change. */
    boolean run() {
        boolean done = false;
        try {
            if (view.image() == null) {
                begin();
                lease.saved().ifPresent(saved -> view.show(Image.restored(space, factory, saved)));
            }
            Image<S> start = view.image();
            Position from = start == null ? Position.NONE : start.position;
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
        view.drop();
        sequence = 0;
    }

    @Override
    public void accept(Entry entry) {
        sequence++;
        Image<S> target = target();
        guarded(() -> target.apply(entry));
    }

    private void finish(Position end) {
        Image<S> target = target();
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

    private Image<S> target() {
        Image<S> image = view.image();
        if (image == null) {
            image = Image.empty(space, factory, lease.cache());
            view.show(image);
        }
        return image;
    }

    @SuppressWarnings("LockNotBeforeTry") // The end of the run unlocks.
    private void begin() {
        if (!changing) {
            view.changing().lock();
            changing = true;
        }
    }

    private void end(boolean done) {
        try {
            if (!done) {
                view.drop();
            }
        } finally {
            view.changing().unlock();
        }
    }
}
