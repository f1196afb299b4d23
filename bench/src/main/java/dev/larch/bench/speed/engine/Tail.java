package dev.larch.bench.speed.engine;

import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.bench.speed.sample.Split;
import dev.larch.internal.tree.topic.TopicTree;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;

/**
 * Single inserts on one thread and recalls on another, while the root regroups and at other times.
 *
 * @param regroupAt the size at which the root regrouped
 * @param regroupMicros the one insert that regrouped it
 */
public record Tail(
        int regroupAt,
        double regroupMicros,
        Latency usualInserts,
        Latency regroupInserts,
        Latency usualRecalls,
        Latency regroupRecalls) {

    /** The window of the regroup has this many inserts, and the usual figures come from three times as many. */
    private static final int WINDOW = 2000;

    private static final int USUAL_WINDOWS = 3;

    @SuppressWarnings("ArrayRecordComponent")
    private record Window(long[] inserts, long[] recalls) {}

    /** Fills an empty store to just past the last regroup of the root that a split's size allows. */
    static Tail measure(SampleStore store, Split split) {
        int window = Math.min(WINDOW, split.size() / 16);
        int regroupAt = TopicTree.lastRootRegroup(split.size() - window);
        int lead = window / 4;
        store.fillTo(regroupAt - lead - (USUAL_WINDOWS + 1) * window);
        run(store, split, window);
        Window usual = run(store, split, USUAL_WINDOWS * window);
        Window regroup = run(store, split, window);
        return new Tail(
                regroupAt,
                regroup.inserts()[lead - 1] / 1e3,
                Latency.of(usual.inserts()),
                Latency.of(regroup.inserts()),
                Latency.of(usual.recalls()),
                Latency.of(regroup.recalls()));
    }

    private static Window run(SampleStore store, Split split, int count) {
        AtomicBoolean done = new AtomicBoolean();
        MemorySpace space = store.space();
        CompletableFuture<long[]> recalls = CompletableFuture.supplyAsync(() -> recallUntil(done, space, split));
        long[] inserts = new long[count];
        try {
            for (int i = 0; i < count; i++) {
                inserts[i] = store.storeNext();
            }
        } finally {
            done.set(true);
        }
        return new Window(inserts, recalls.join());
    }

    private static long[] recallUntil(AtomicBoolean done, MemorySpace space, Split split) {
        LongStream.Builder nanos = LongStream.builder();
        for (int i = 0; i == 0 || !done.get(); i++) {
            Query query = split.query(i % split.queries()).build();
            long start = System.nanoTime();
            space.recall(query);
            nanos.add(System.nanoTime() - start);
        }
        return nanos.build().toArray();
    }
}
