package dev.larch.internal.recall.source;

import dev.larch.Query;
import dev.larch.internal.state.Scope;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import dev.larch.internal.tree.topic.Found;
import dev.larch.internal.tree.topic.Probe;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * HAT's walks of the time tree without a model. A node is judged by what its summary quotes, and a walk has enough
 * when it has seen k good leaves, or has opened as many nodes as it may.
 */
public final class TimeTraversal {
    private static final float GOOD = 0.5f;
    private static final int MOST_BLIND = 256;
    private static final int MOST_GUIDED = 32;

    private record Pending(int node, double priority) {}

    private final Scope scope;
    private final ReadOnlyTimeTree tree;
    private final Probe probe;
    private final IntFunction<int[]> quoted;
    private final IntConsumer onOpen;
    private final Int2DoubleMap seen = new Int2DoubleOpenHashMap();
    private int good;
    private long nodes;

    /** {@code quoted} gives the leaves that a node's summary quotes. */
    public TimeTraversal(Probe probe, Scope scope, IntFunction<int[]> quoted, IntConsumer onOpen) {
        this.quoted = quoted;
        this.scope = scope;
        this.tree = scope.state().timeline();
        this.probe = probe;
        this.onOpen = onOpen;
    }

    public long nodes() {
        return nodes;
    }

    /** The best {@code depth} leaves that the walk saw. It goes on until it has seen that many. */
    public Found run(Query.Mode mode, int k, int depth) {
        int most = mode == Query.Mode.GUIDED ? MOST_GUIDED : MOST_BLIND;
        Queue<Pending> pending = new PriorityQueue<>(Comparator.comparingDouble(Pending::priority));
        pending.add(new Pending(Hierarchy.ROOT, 0));
        for (int opened = 0; !pending.isEmpty() && (seen.size() < depth || (good < k && opened < most)); opened++) {
            int node = pending.remove().node();
            onOpen.accept(node);
            for (int child : tree.children(tree.lowestEqual(node))) {
                nodes++;
                double score = child >= 0 ? look(child) : read(child);
                if (child < 0) {
                    pending.add(new Pending(
                            child,
                            switch (mode) {
                                case GUIDED -> -score;
                                case DEPTH_FIRST -> (double) nodes - (opened + 1.0) * Short.MAX_VALUE;
                                default -> (double) nodes;
                            }));
                }
            }
        }
        return best(seen, depth);
    }

    private double read(int node) {
        return Arrays.stream(quoted.apply(node)).mapToDouble(this::look).max().orElse(-1);
    }

    private double look(int leaf) {
        if (!seen.containsKey(leaf) && scope.test(leaf)) {
            float cosine = probe.cosine(leaf);
            seen.put(leaf, cosine);
            good += cosine >= GOOD ? 1 : 0;
        }
        return seen.getOrDefault(leaf, -1);
    }

    public static Found best(Int2DoubleMap cosines, int depth) {
        int[] leaves = cosines.keySet().intStream().sorted().toArray();
        IntArrays.stableSort(leaves, (a, b) -> Double.compare(cosines.get(b), cosines.get(a)));
        float[] scores = new float[Math.min(depth, leaves.length)];
        for (int i = 0; i < scores.length; i++) {
            scores[i] = (float) cosines.get(leaves[i]);
        }
        return new Found(Arrays.copyOf(leaves, scores.length), scores, cosines.size());
    }
}
