package dev.larch.internal.recall.source;

import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.topic.Found;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;

/** The best turns, and the two turns on each side of them. */
public record NeighbourSource(SearchContext search) implements Source {
    private static final int SEEDS = 16;

    @Override
    public IntList gather(Found best) {
        IntList leaves = new IntArrayList();
        for (int i = 0, seeds = 0; i < best.size() && seeds < SEEDS; i++) {
            int seed = best.nodes()[i];
            if (search.space.isTurn(seed)) {
                seeds++;
                leaves.add(seed);
                leaves.addElements(leaves.size(), search.around(seed));
            }
        }
        leaves.removeIf(leaf -> leaf == Hierarchy.NONE);
        return leaves;
    }
}
