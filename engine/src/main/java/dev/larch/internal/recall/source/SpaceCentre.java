package dev.larch.internal.recall.source;

import dev.larch.internal.tree.topic.Pairs;
import dev.larch.internal.tree.topic.Probe;
import dev.larch.internal.tree.topic.ReadOnlyTopicTree;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;

/** The mean of a space's vectors. A leaf near it is bland: fairly close to every question and the answer to few. */
final class SpaceCentre {
    private final Pairs leaves;
    private final Probe probe;
    private final double length;
    private final Int2DoubleOpenHashMap products = new Int2DoubleOpenHashMap(512);
    private int pairs;

    SpaceCentre(ReadOnlyTopicTree topics) {
        leaves = topics.pairs();
        float[] direction = topics.mean();
        length = VectorMath.normalize(direction);
        probe = topics.probe(direction);
    }

    /** How much nearer a node is to all leaves than the average leaf is. */
    double blandness(int node) {
        return product(node) - length * length;
    }

    /** The cosine of two leaves, seen from the mean if that makes it lower. */
    double similarity(int a, int b) {
        pairs++;
        double square = length * length;
        double lengths = (1 - 2 * product(a) + square) * (1 - 2 * product(b) + square);
        double plain = leaves.similarity(a, b);
        return Math.min(plain, (plain - product(a) - product(b) + square) / Math.sqrt(Math.max(lengths, 1e-4)));
    }

    int comparisons() {
        return probe.comparisons() + pairs;
    }

    private double product(int node) {
        return products.computeIfAbsent(node, (int unseen) -> length * probe.cosine(unseen));
    }
}
