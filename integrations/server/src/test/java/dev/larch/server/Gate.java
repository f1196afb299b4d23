package dev.larch.server;

import dev.larch.Embedder;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/** Makes a call slow: its embedder holds every text that has {@link #SLOW} in it, until the gate is opened. */
public final class Gate {
    public static final String SLOW = "Slowly";

    private final Semaphore arrivals = new Semaphore(0);
    private final CompletableFuture<Boolean> opened = new CompletableFuture<>();

    public Embedder embedder() {
        return new HookedEmbedder(text -> {
            if (text.contains(SLOW)) {
                arrivals.release();
                opened.join();
            }
        });
    }

    public void awaitArrival() {
        arrivals.acquireUninterruptibly();
    }

    public void open() {
        opened.complete(true);
    }
}
