package dev.larch.internal.recall.source;

import dev.larch.internal.state.Leaves;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import dev.larch.internal.tree.topic.Found;
import dev.larch.internal.tree.topic.ListedFilter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** The leaves that are nearest to the question among all those said in the span that it names. */
public record SpanSource(SearchContext search, int count) implements Source {
    /** A larger span is a large enough part of any space for a filtered walk to find its way. */
    static final int MOST_COMPARED = 8_192;

    @Override
    public IntList gather(Found best) {
        ReadOnlyTimeTree timeline = search.space.timeline();
        IntList nodes = count == 0 ? IntList.of() : search.span.nodes();
        long size = nodes.intStream().mapToLong(timeline::size).sum();
        IntList leaves = new IntArrayList();
        if (size > MOST_COMPARED) {
            IntPredicate inSpan = leaf -> search.span.saidIn(leaf) == 1 && search.accepts(leaf);
            if (!(search.accept instanceof ListedFilter listed && listed.cost() <= MOST_COMPARED)) {
                return IntArrayList.wrap(
                        search.meaning.question.probe.nearest(count, 0, inSpan).nodes());
            }
            Arrays.stream(listed.leaves()).filter(inSpan).forEach(leaves::add);
        } else {
            nodes.forEach((int node) -> leaves.addAll(Leaves.all(timeline, node)));
        }
        leaves.removeIf(leaf -> !search.accepts(leaf));
        return leaves.size() > count ? nearest(leaves) : leaves;
    }

    private IntList nearest(IntList leaves) {
        int[] distinct = new IntOpenHashSet(leaves).toIntArray();
        return IntArrayList.wrap(
                search.meaning.question.probe.nearestAmong(count, distinct).nodes());
    }
}
