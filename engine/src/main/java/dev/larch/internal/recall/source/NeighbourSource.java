package dev.larch.internal.recall.source;

import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.topic.Found;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;

/** The best turns, and so many turns on each side of them. */
public record NeighbourSource(SearchContext search, int reach) implements Source {
    private static final int SEEDS = 16;

    @Override
    public IntList gather(Found best) {
        IntList leaves = new IntArrayList();
        Arrays.stream(best.nodes()).filter(search.space::isTurn).limit(SEEDS).forEach(seed -> {
            leaves.add(seed);
            for (int i = 0, before = seed, after = seed; i < reach; i++) {
                before = search.step(before, false);
                after = search.step(after, true);
                leaves.add(before);
                leaves.add(after);
            }
        });
        leaves.removeIf(leaf -> leaf == Hierarchy.NONE);
        return leaves;
    }
}
