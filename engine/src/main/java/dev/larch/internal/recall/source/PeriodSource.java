package dev.larch.internal.recall.source;

import dev.larch.internal.recall.question.Period;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import dev.larch.internal.tree.topic.Found;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;

/** Up to so many leaves from each period, earliest first. In a longer period, words and meaning must choose. */
public record PeriodSource(SearchContext search, int limit) implements Source {
    @Override
    public IntList gather(Found best) {
        IntList leaves = new IntArrayList();
        for (Period period : search.periods.all) {
            if (period.weight() == 1) {
                int most = Math.min(2 * limit, leaves.size() + limit);
                descend(Hierarchy.ROOT, period, most, search.timeNodes + 8L * limit, leaves);
            }
        }
        return leaves;
    }

    private void descend(int node, Period period, int maxLeaves, long maxNodes, IntList leaves) {
        ReadOnlyTimeTree timeline = search.space.timeline();
        for (int child : timeline.children(node)) {
            if (leaves.size() >= maxLeaves
                    || search.timeNodes++ >= maxNodes
                    || search.periods.local(timeline.start(child)) >= period.toldUntil()) {
                return;
            }
            if (search.periods.local(timeline.end(child)) < period.from()) {
                continue;
            }
            if (child >= 0) {
                leaves.add(child);
            } else {
                descend(child, period, maxLeaves, maxNodes, leaves);
            }
        }
    }
}
