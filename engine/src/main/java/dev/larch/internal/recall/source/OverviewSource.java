package dev.larch.internal.recall.source;

import dev.larch.internal.state.Leaves;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import dev.larch.internal.tree.topic.Found;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.IntFunction;

/**
 * What stands for a whole span: all of a short one, and of a long one what the summaries of its parts quote. So a year
 * costs no more than a week.
 */
public final class OverviewSource implements Source {
    private static final int READ_WHOLE = 1_024;
    private static final int PARTS = 48;
    private static final int SAMPLE = 8;

    private final SearchContext search;
    private final IntFunction<int[]> quotes;
    private final IntSet quoted = new IntOpenHashSet();

    /** {@code quotes} gives the leaves that a time node's stored summary keeps; none if there is none yet. */
    public OverviewSource(SearchContext search, IntFunction<int[]> quotes) {
        this.search = search;
        this.quotes = quotes;
    }

    @Override
    public IntList gather(Found best) {
        ReadOnlyTimeTree timeline = search.space.timeline();
        IntList nodes = search.span.nodes();
        boolean whole = nodes.intStream().mapToLong(timeline::size).sum() <= READ_WHOLE;
        Queue<Integer> largest = new PriorityQueue<>(Comparator.comparingInt(node -> -timeline.size(node)));
        largest.addAll(nodes);
        IntList leaves = new IntArrayList();
        for (int opened = 0; !largest.isEmpty() && opened < PARTS; opened++) {
            int node = largest.remove();
            search.timeNodes++;
            IntList kept = IntArrayList.wrap(node < 0 ? quotes.apply(node) : new int[0]);
            quoted.addAll(kept);
            leaves.addAll(kept.isEmpty() ? Leaves.sample(timeline, node, SAMPLE) : kept);
            if (!timeline.isSession(node) || !whole) {
                largest.addAll(IntArrayList.wrap(timeline.children(node)));
            }
        }
        if (whole) {
            nodes.forEach((int node) -> leaves.addAll(Leaves.all(timeline, node)));
        }
        return leaves;
    }

    public boolean isQuoted(int leaf) {
        return quoted.contains(leaf);
    }
}
