package dev.larch.onnx;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Loads a model on first use, runs it on all cores, and frees it when no run is left. */
final class Runner implements AutoCloseable {
    /** The work for one of a call's texts. */
    interface Job<T> {
        T run(Network network, String text);
    }

    private final String name;
    private final Lazy<Tokenizer> tokenizer;
    private final Lazy<Network> network;

    /** Runs share it and {@link #close} takes it alone: freeing a session under a run would crash the JVM. */
    private final ReadWriteLock use = new ReentrantReadWriteLock();

    private boolean closed;

    Runner(String name, Lazy<Tokenizer> tokenizer, Supplier<Network> network) {
        this.name = name;
        this.tokenizer = tokenizer;
        this.network = new Lazy<>(network);
    }

    <T> List<T> each(List<String> texts, Job<T> job) {
        use.readLock().lock();
        try {
            if (closed) {
                throw new IllegalStateException(name + " is closed; create a new one.");
            }
            return texts.isEmpty() ? List.of() : sideBySide(List.copyOf(texts), job);
        } finally {
            use.readLock().unlock();
        }
    }

    private <T> List<T> sideBySide(List<String> texts, Job<T> job) {
        if (!tokenizer.isLoaded()) {
            // A head start only: if it fails, the job fails too and reports why.
            var unused = CompletableFuture.runAsync(tokenizer::get);
        }
        Network loaded = network.get();
        AtomicReferenceArray<T> results = new AtomicReferenceArray<>(texts.size());
        // Texts differ a hundredfold in cost, so workers take them one by one and not in fixed shares.
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
        int workers = Math.min(texts.size(), Runtime.getRuntime().availableProcessors());
        IntStream.range(0, workers).parallel().forEach(worker -> {
            try {
                for (int i = next.getAndIncrement(); i < texts.size(); i = next.getAndIncrement()) {
                    results.set(i, job.run(loaded, texts.get(i)));
                }
            } catch (RuntimeException e) {
                // Thrown from here, it would end the call, and let close free the session, while others still run.
                failure.set(e);
                next.set(texts.size());
            }
        });
        RuntimeException failed = failure.get();
        if (failed != null) {
            throw failed;
        }
        return IntStream.range(0, texts.size()).mapToObj(results::get).toList();
    }

    @Override
    public void close() {
        use.writeLock().lock();
        try {
            if (!closed) {
                closed = true;
                network.ifLoaded(Network::close);
            }
        } finally {
            use.writeLock().unlock();
        }
    }
}
