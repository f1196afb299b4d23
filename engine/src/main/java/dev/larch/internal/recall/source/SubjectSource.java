package dev.larch.internal.recall.source;

import dev.larch.Tree;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.topic.Found;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;

/** What stands around the best matches in the topic tree: their links, and the leaves under their parents. */
public record SubjectSource(SearchContext search) implements Source {
    private static final int SEEDS = 8;
    private static final int LINKS = 8;
    private static final int SIBLINGS = 16;

    @Override
    public IntList gather(Found best) {
        Hierarchy subjects = search.space.tree(Tree.TOPIC);
        IntList leaves = new IntArrayList();
        Arrays.stream(best.nodes()).limit(SEEDS).forEach(seed -> {
            leaves.addElements(leaves.size(), search.space.topics().links(seed, LINKS));
            if (subjects.parent(seed) != Hierarchy.ROOT) {
                leaves.addAll(Leaves.sample(subjects, subjects.parent(seed), SIBLINGS));
            }
        });
        return leaves;
    }
}
