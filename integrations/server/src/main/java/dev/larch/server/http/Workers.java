package dev.larch.server.http;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * The threads that call the store, and so may wait for a lock, a disk or a model. They are not Jetty's, which stay free
 * to answer health checks, pings and cancellations.
 */
final class Workers implements AutoCloseable {
    static final int THREADS = 48;

    /** Only reading a memory shows how large it is, so the budget cannot count it beforehand. */
    private static final long HEAP_FOR_EACH_READER = 256 << 20;

    private final ExecutorService general = pool(THREADS);
    private final ExecutorService readers;

    Workers(long heap) {
        readers = pool((int) Math.max(2, Math.min(THREADS, heap / HEAP_FOR_EACH_READER)));
    }

    private static ExecutorService pool(int threads) {
        return Executors.newFixedThreadPool(threads, work -> {
            Thread thread = new Thread(work, "larch-request");
            thread.setDaemon(true);
            return thread;
        });
    }

    Executor general() {
        return general;
    }

    /** For calls that answer with whole memories, payloads included. */
    Executor readers() {
        return readers;
    }

    @Override
    public void close() {
        general.shutdownNow();
        readers.shutdownNow();
        try {
            general.awaitTermination(5, TimeUnit.SECONDS);
            readers.awaitTermination(5, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
