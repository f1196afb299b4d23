package dev.larch.internal.recall.source;

import dev.larch.Tree;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.topic.Found;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntToDoubleFunction;

/** Leaves of the first-level topics whose area of life is the question's, as work is that of "my job hunt". */
public final class AreaSource implements Source {
    private static final double LEAST = 0.3;
    private static final int SAMPLE = 96;

    private final Hierarchy topics;
    private final Int2DoubleMap fits = new Int2DoubleOpenHashMap();

    /** {@code fit} says, from 0 to 1, how far a first-level topic's area is the question's. */
    public AreaSource(SearchContext search, IntToDoubleFunction fit) {
        topics = search.space.tree(Tree.TOPIC);
        for (int topic : topics.children(Hierarchy.ROOT)) {
            fits.put(topic, topic < 0 ? fit.applyAsDouble(topic) : 0);
        }
        fits.values().removeIf((double some) -> some < LEAST);
    }

    @Override
    public IntList gather(Found best) {
        IntList leaves = new IntArrayList();
        fits.keySet().forEach((int topic) -> leaves.addAll(Leaves.sample(topics, topic, SAMPLE / fits.size())));
        return leaves;
    }

    /** The fit of the first-level topic above a leaf. */
    public double fitOf(int leaf) {
        int node = leaf;
        while (topics.parent(node) != Hierarchy.ROOT) {
            node = topics.parent(node);
        }
        return fits.get(node);
    }
}
