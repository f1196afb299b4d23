package dev.larch.bench.speed.engine;

import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.bench.speed.sample.Split;
import java.lang.management.ManagementFactory;
import java.util.stream.IntStream;

/**
 * A full store at rest.
 *
 * @param recall the default recall, without embedding the query
 * @param comparisons the mean of a recall
 * @param postings the mean of a recall
 * @param heapPerMemory in bytes: what closing the store frees, per memory
 */
public record AtRest(int size, Latency recall, double comparisons, double postings, double heapPerMemory) {

    /** Leaves the store shut. */
    static AtRest measure(SampleStore store, Split split, int warmUps, int passes) {
        store.fillTo(split.size());
        Query[] queries = IntStream.range(0, split.queries())
                .mapToObj(q -> split.query(q).build())
                .toArray(Query[]::new);
        MemorySpace space = store.space();
        for (int i = 0; i < warmUps; i++) {
            space.recall(queries[i % queries.length]);
        }
        long[] nanos = new long[passes * queries.length];
        double comparisons = 0;
        double postings = 0;
        for (int i = 0; i < nanos.length; i++) {
            long start = System.nanoTime();
            Recall recall = space.recall(queries[i % queries.length]);
            nanos[i] = System.nanoTime() - start;
            comparisons += recall.comparisons();
            postings += recall.postings();
        }
        long open = liveHeap();
        store.shut();
        double heap = (open - liveHeap()) / (double) split.size();
        return new AtRest(split.size(), Latency.of(nanos), comparisons / nanos.length, postings / nanos.length, heap);
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
