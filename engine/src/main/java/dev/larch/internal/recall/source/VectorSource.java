package dev.larch.internal.recall.source;

import dev.larch.internal.tree.topic.Found;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;

/** The leaves nearest to the question, and to the recent turns: through the topic tree, or exactly by a scan. */
public record VectorSource(SearchContext search, int count, boolean exact) implements Source {
    @Override
    public IntList gather(Found best) {
        IntList leaves = new IntArrayList();
        for (Closeness closeness : search.meaning.all()) {
            Found found = exact
                    ? closeness.probe.scan(count, search.accept)
                    : closeness.probe.nearest(count, 0, search.accept);
            closeness.remember(found);
            leaves.addElements(leaves.size(), found.nodes());
        }
        return leaves;
    }
}
