package dev.larch.internal.recall.source;

import dev.larch.internal.tree.topic.Found;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;

/**
 * The leaves nearest to the question, and to the recent turns: through the topic tree, or exactly by a scan.
 *
 * @param worded the best matches by terms, best last
 */
public record VectorSource(SearchContext search, int count, boolean exact, IntList worded) implements Source {
    /** A walk that starts among matches by terms is seldom lost, so the least effort will do. */
    private static final int EFFORT = 10;

    private static final int HINTS = 32;

    @Override
    public IntList gather(Found best) {
        IntList leaves = new IntArrayList();
        int[] hints = worded.subList(Math.max(0, worded.size() - HINTS), worded.size())
                .toIntArray();
        for (Closeness closeness : search.meaning.all()) {
            Found found = exact
                    ? closeness.probe.scan(count, search.accept)
                    : closeness.probe.nearest(count, EFFORT, search.accept, hints);
            closeness.remember(found);
            leaves.addElements(leaves.size(), found.nodes());
        }
        return leaves;
    }
}
