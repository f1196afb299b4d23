package dev.larch.bench.speed.engine;

import com.sun.management.ThreadMXBean;
import dev.larch.Recall;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * One operation at one size.
 *
 * @param bytes what a call allocates, as a median. It stands in for the work of a call that counts none.
 * @param work the mean of a recall's comparisons, postings and time nodes together; 0 for other calls
 */
public record OperationCost(Operation operation, int size, Latency time, double bytes, double work) {
    /** From the smallest size to the largest, in time and in each count. */
    public static final double MOST_GROWTH = 3;

    private static final ThreadMXBean THREAD = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int FEWEST_CALLS = 15;
    private static final int MOST_CALLS = 500;
    private static final int MOST_WARM_UPS = 5000;

    /** Measures every operation on a full store, each for about a time and after a warm-up. */
    static List<OperationCost> measure(SampleStore store, Duration warmUp, Duration length) {
        return Arrays.stream(Operation.values())
                .map(operation -> measure(operation, store, warmUp, length))
                .toList();
    }

    private static OperationCost measure(Operation operation, SampleStore store, Duration warmUp, Duration length) {
        long end = System.nanoTime() + warmUp.toNanos();
        for (int call = 0; call == 0 || (call < MOST_WARM_UPS && System.nanoTime() < end); call++) {
            Object unused = operation.prepare(store, MOST_CALLS + call, false).get();
        }
        store.space().awaitSummaries();
        LongStream.Builder nanos = LongStream.builder();
        LongStream.Builder bytes = LongStream.builder();
        double work = 0;
        int calls = 0;
        end = System.nanoTime() + length.toNanos();
        for (; calls < FEWEST_CALLS || (calls < MOST_CALLS && System.nanoTime() < end); calls++) {
            Supplier<?> call = operation.prepare(store, calls, true);
            long allocated = THREAD.getCurrentThreadAllocatedBytes();
            long start = System.nanoTime();
            Object result = call.get();
            nanos.add(System.nanoTime() - start);
            bytes.add(THREAD.getCurrentThreadAllocatedBytes() - allocated);
            work += result instanceof Recall recall ? work(operation, recall) : 0;
        }
        long median = bytes.build().sorted().toArray()[calls / 2];
        return new OperationCost(
                operation, store.split().size(), Latency.of(nanos.build().toArray()), (double) median, work / calls);
    }

    private static long work(Operation operation, Recall recall) {
        if (recall.hits().isEmpty() && recall.comparisons() == 0) {
            throw new IllegalStateException("The " + operation.label() + " looked at nothing");
        }
        return recall.comparisons() + recall.postings() + recall.timeNodes();
    }

    /** The greater growth of the two counts, from a smaller size. */
    public double countedGrowth(OperationCost from) {
        return Math.max(bytes / from.bytes, from.work == 0 ? 0 : work / from.work);
    }
}
