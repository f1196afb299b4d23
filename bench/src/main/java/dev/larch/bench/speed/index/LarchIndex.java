package dev.larch.bench.speed.index;

import dev.larch.internal.tree.topic.Found;
import dev.larch.internal.tree.topic.TopicRule;
import dev.larch.internal.tree.topic.TopicTree;
import dev.larch.internal.tree.vector.Kernels;
import java.util.LinkedHashMap;
import java.util.Map;

/** The topic tree with its default settings. */
public final class LarchIndex implements Index {
    /** What makes an effort into a budget of comparisons, for the search by the tree alone. */
    private static final int COMPARISONS_PER_EFFORT = 20;

    private final Contender contender;
    private final float[][] vectors;
    private final TopicTree tree;
    private long comparisons;

    public LarchIndex(Contender contender, float[][] vectors) {
        this.contender = contender;
        this.vectors = vectors;
        tree = new TopicTree(vectors[0].length, TopicRule.BALANCED, leaf -> vectors[leaf]);
    }

    @Override
    public void add(int id) {
        comparisons += tree.insert(id, vectors[id]);
    }

    @Override
    public Map<String, Searcher> seal() {
        Map<String, Searcher> searchers = new LinkedHashMap<>();
        searchers.put(
                contender.label(), (query, k, effort) -> count(tree.probe(query).nearest(k, effort, null)));
        if (contender == Contender.LARCH) {
            searchers.put(
                    "larch-tree-only",
                    (query, k, effort) ->
                            count(tree.probe(query).nearestByTree(k, effort * COMPARISONS_PER_EFFORT, null)));
            searchers.put(
                    "larch-links-only",
                    (query, k, effort) -> count(tree.probe(query).nearestByLinks(k, effort)));
            searchers.put(
                    "larch-flat", (query, k, effort) -> count(tree.probe(query).scan(k, null)));
        }
        return searchers;
    }

    private int[] count(Found found) {
        comparisons += found.comparisons();
        return found.nodes();
    }

    @Override
    public long comparisons() {
        return comparisons;
    }

    @Override
    public String kernel() {
        if (!Kernels.vectorized()) {
            throw new IllegalStateException("Larch's kernel is " + Kernels.describe());
        }
        return Kernels.describe();
    }
}
