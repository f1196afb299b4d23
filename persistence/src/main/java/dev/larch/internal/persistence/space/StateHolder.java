package dev.larch.internal.persistence.space;

import dev.larch.internal.persistence.State;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/** Holds the state that a space's readers see. Only the thread that has the space's turn changes or swaps it. */
final class StateHolder<S extends State> {
    private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
    private @Nullable LoadedState<S> loaded;

    /** The state, if one is loaded. The caller has the turn or holds {@link #reading}. */
    @Nullable
    LoadedState<S> loaded() {
        return loaded;
    }

    Lock reading() {
        return lock.readLock();
    }

    Lock changing() {
        return lock.writeLock();
    }

    /** How many reads this thread is inside. */
    int depth() {
        return lock.getReadHoldCount();
    }

    /** Runs a change with no reader present. */
    void change(Runnable change) {
        changing().lock();
        try {
            change.run();
        } finally {
            changing().unlock();
        }
    }

    /** Swaps the state, and closes the old one once its last reader has left. New readers do not wait for that. */
    void show(@Nullable LoadedState<S> next) {
        LoadedState<S> old = loaded;
        change(() -> loaded = next);
        if (old != null) {
            old.nodes.close();
        }
    }

    void drop() {
        show(null);
    }
}
