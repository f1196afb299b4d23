package dev.larch.internal.persistence.space;

import dev.larch.internal.persistence.State;
import dev.larch.internal.persistence.file.Log;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** The spaces that are open. One that nobody is using is closed when it has been idle, or to make room. */
final class OpenSpaces<S extends State> {
    /** Each takes three file descriptors while it is small, so this stays well below the usual limit of 1,024. */
    static final int LIMIT = 128;

    private static final int CLOSING = -1;

    private final Function<String, Space<S>> opener;
    private final Map<String, Slot> slots = new ConcurrentHashMap<>();
    private final int limit;
    private volatile boolean closed;

    OpenSpaces(Function<String, Space<S>> opener, int limit) {
        this.limit = limit;
        this.opener = opener;
    }

    static IllegalStateException closed() {
        return new IllegalStateException("The store is closed");
    }

    void requireOpen() {
        if (closed) {
            throw closed();
        }
    }

    /** Lends a space, which is not closed for being idle meanwhile. */
    <T> T use(String name, Function<Space<S>, T> work) {
        Slot slot = pin(name);
        try {
            requireOpen();
            return work.apply(slot.space);
        } finally {
            slot.lastUsed = System.nanoTime();
            slot.users.decrementAndGet();
        }
    }

    private Slot pin(String name) {
        while (true) {
            requireOpen();
            Slot slot = slots.get(name);
            if (slot == null) {
                makeRoom();
                slot = slots.computeIfAbsent(name, Slot::new);
            }
            if (slot.users.getAndUpdate(users -> users == CLOSING ? CLOSING : users + 1) != CLOSING) {
                return slot;
            }
            slot.released.join();
        }
    }

    /** The caller that needs the room does the closing, which keeps a fast caller from outrunning it. */
    private void makeRoom() {
        while (slots.size() >= limit) {
            Slot oldest = null;
            for (Slot slot : slots.values()) {
                if (slot.users.get() == 0 && (oldest == null || slot.lastUsed - oldest.lastUsed < 0)) {
                    oldest = slot;
                }
            }
            if (oldest == null) {
                return;
            }
            closeIfUnused(oldest);
        }
    }

    /** Closes the spaces that nobody has used for so long. */
    void closeIdle(Duration idle) {
        for (Slot slot : slots.values()) {
            if (System.nanoTime() - slot.lastUsed >= idle.toNanos()) {
                closeIfUnused(slot);
            }
        }
    }

    /** Closes a space unless it is in use, and returns whether it is closed now. */
    boolean closeIfUnused(String name) {
        Slot slot = slots.get(name);
        return slot == null || closeIfUnused(slot);
    }

    private boolean closeIfUnused(Slot slot) {
        if (!slot.users.compareAndSet(0, CLOSING)) {
            return false;
        }
        try {
            slot.space.close();
        } catch (RuntimeException e) {
            Log.warn("An idle space could not be saved or purged, and will be when it is next opened", e);
        } finally {
            slots.remove(slot.name);
            slot.released.complete(slot);
        }
        return true;
    }

    /** The spaces that are open now. One may be closed at any moment. */
    List<Space<S>> all() {
        return slots.values().stream().map(slot -> slot.space).toList();
    }

    /** Closes every space, each after the calls that are inside it, and throws the first failure. */
    void close() {
        closed = true;
        RuntimeException failure = null;
        for (Space<S> space : all()) {
            try {
                space.close();
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            }
        }
        slots.clear();
        if (failure != null) {
            throw failure;
        }
    }

    private final class Slot {
        final String name;
        final Space<S> space;
        final AtomicInteger users = new AtomicInteger();
        final CompletableFuture<Slot> released = new CompletableFuture<>();
        volatile long lastUsed = System.nanoTime();

        Slot(String name) {
            this.name = name;
            this.space = opener.apply(name);
        }
    }
}
