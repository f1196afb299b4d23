package dev.larch.bench.speed.index;

import com.sun.management.ThreadMXBean;
import dev.larch.internal.tree.topic.Found;
import dev.larch.internal.tree.topic.TopicTree;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * What can be counted of Larch's index at one size, with no clock.
 *
 * @param recall at the default effort
 * @param comparisons of a search at the default effort
 * @param bytes allocated by a search at the default effort
 * @param bytesAtGreatEffort allocated by a search that visits many times more nodes
 * @param recallAfterRemoval at the default effort, once half of the leaves are removed at random
 */
public record Upkeep(
        int size,
        int depth,
        double recall,
        double comparisons,
        double bytes,
        double bytesAtGreatEffort,
        double recallAfterRemoval) {

    private static final int GREAT_EFFORT = 400;
    private static final int WARM_UP_SEARCHES = 20_000;

    public static Upkeep measure(Workload workload) {
        float[][] vectors = workload.vectors();
        TopicTree tree = Searches.plant(vectors);
        int depth = tree.depth();
        Searches whole = Searches.of(tree, workload);
        // The Vector API allocates until it is compiled, and pooled buffers until they have grown.
        for (int done = 0; done < WARM_UP_SEARCHES; done += workload.queries().length) {
            bytes(tree, workload, done == 0 ? GREAT_EFFORT : 0);
        }
        double bytes = bytes(tree, workload, 0);
        double bytesAtGreatEffort = bytes(tree, workload, GREAT_EFFORT);
        double afterRemoval = Searches.of(tree, removeHalf(tree, workload)).recall();
        return new Upkeep(
                vectors.length, depth, whole.recall(), whole.comparisons(), bytes, bytesAtGreatEffort, afterRemoval);
    }

    private static Workload removeHalf(TopicTree tree, Workload workload) {
        float[][] vectors = workload.vectors();
        List<Integer> leaves =
                new ArrayList<>(IntStream.range(0, vectors.length).boxed().toList());
        Collections.shuffle(leaves, new Random(1));
        leaves.subList(0, vectors.length / 2).forEach(tree::remove);
        int[] kept = IntStream.range(0, vectors.length).filter(tree::contains).toArray();
        float[] kthCosines = Workloads.kthCosines(workload.queries(), kept.length, i -> vectors[kept[i]]);
        return new Workload(vectors, workload.queries(), kthCosines);
    }

    private static double bytes(TopicTree tree, Workload workload, int effort) {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        Found[] results = new Found[workload.queries().length];
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int q = 0; q < results.length; q++) {
            results[q] = tree.probe(workload.queries()[q]).nearest(Workload.K, effort, null);
        }
        return (threads.getCurrentThreadAllocatedBytes() - before) / (double) results.length;
    }
}
