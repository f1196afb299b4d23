package dev.larch.internal.persistence.space;

import dev.larch.internal.persistence.State;
import dev.larch.internal.persistence.file.Log;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** The spaces that are open. One that nobody is using is closed when it has been idle, or to make room. */
final class OpenSpaces<S extends State> {
    /** Each takes three file descriptors while it is small, so this stays well below the usual limit of 1,024. */
    static final int LIMIT = 128;

    /** So many more may be closing. A caller waits for another space's closing only if it has outrun them all. */
    private static final int MOST_CLOSING = 16;

    private static final int CLOSING = -1;

    private final Function<String, OpenSpace<S>> opener;
    private final Map<String, Usage> usages = new ConcurrentHashMap<>();
    private final Semaphore closers = new Semaphore(MOST_CLOSING);
    private final int limit;
    private volatile boolean closed;

    OpenSpaces(Function<String, OpenSpace<S>> opener, int limit) {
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
    <T> T use(String name, Function<OpenSpace<S>, T> work) {
        Usage usage = pin(name);
        try {
            requireOpen();
            return work.apply(usage.space);
        } finally {
            usage.lastUsed = System.nanoTime();
            usage.users.decrementAndGet();
        }
    }

    private Usage pin(String name) {
        while (true) {
            requireOpen();
            Usage usage = usages.get(name);
            if (usage == null) {
                makeRoom();
                usage = usages.computeIfAbsent(name, Usage::new);
            }
            if (usage.users.getAndUpdate(users -> users == CLOSING ? CLOSING : users + 1) != CLOSING) {
                return usage;
            }
            usage.released.join();
        }
    }

    /** A closing purges and saves, which is no work for a call on another space. So each gets a thread of its own. */
    private void makeRoom() {
        while (usages.size() >= limit) {
            Usage oldest = null;
            int open = 0;
            for (Usage usage : usages.values()) {
                int users = usage.users.get();
                open += users == CLOSING ? 0 : 1;
                if (users == 0 && (oldest == null || usage.lastUsed - oldest.lastUsed < 0)) {
                    oldest = usage;
                }
            }
            if (oldest == null || open < limit) {
                return;
            }
            closeInBackground(oldest);
        }
    }

    private void closeInBackground(Usage usage) {
        closers.acquireUninterruptibly();
        Thread closer = new Thread(
                () -> {
                    try {
                        finishClosing(usage);
                    } finally {
                        closers.release();
                    }
                },
                "larch-close");
        closer.setDaemon(true);
        if (usage.users.compareAndSet(0, CLOSING)) {
            closer.start();
        } else {
            closers.release();
        }
    }

    /** Closes the spaces that nobody has used for so long. */
    void closeIdle(Duration idle) {
        for (Usage usage : usages.values()) {
            if (System.nanoTime() - usage.lastUsed >= idle.toNanos()) {
                closeIfUnused(usage);
            }
        }
    }

    /** Closes a space unless it is in use, and returns whether it is closed now. */
    boolean closeIfUnused(String name) {
        Usage usage = usages.get(name);
        return usage == null || closeIfUnused(usage);
    }

    private boolean closeIfUnused(Usage usage) {
        boolean unused = usage.users.compareAndSet(0, CLOSING);
        if (unused) {
            finishClosing(usage);
        }
        return unused;
    }

    private void finishClosing(Usage usage) {
        try {
            usage.space.close();
        } catch (RuntimeException e) {
            Log.warn("An idle space could not be saved or purged, and will be when it is next opened", e);
        } finally {
            usages.remove(usage.name);
            usage.released.complete(usage);
        }
    }

    /** The spaces that are open now. One may be closed at any moment. */
    List<OpenSpace<S>> all() {
        return usages.values().stream().map(usage -> usage.space).toList();
    }

    /** Closes every space, each after the calls that are inside it, and throws the first failure. */
    void close() {
        closed = true;
        RuntimeException failure = null;
        for (OpenSpace<S> space : all()) {
            try {
                space.close();
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            }
        }
        usages.clear();
        if (failure != null) {
            throw failure;
        }
    }

    private final class Usage {
        final String name;
        final OpenSpace<S> space;
        final AtomicInteger users = new AtomicInteger();
        final CompletableFuture<Usage> released = new CompletableFuture<>();
        volatile long lastUsed = System.nanoTime();

        Usage(String name) {
            this.name = name;
            this.space = opener.apply(name);
        }
    }
}
