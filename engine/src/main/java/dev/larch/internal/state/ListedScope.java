package dev.larch.internal.state;

import dev.larch.internal.tree.topic.ListedFilter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A scope that an index narrows to a small part of its space, as a search's filter. */
final class ListedScope implements ListedFilter {
    private final Scope scope;
    private final Selection.Candidates candidates;
    private int @Nullable [] leaves;

    ListedScope(Scope scope, Selection.Candidates candidates) {
        this.scope = scope;
        this.candidates = candidates;
    }

    @Override
    public boolean test(int leaf) {
        return scope.test(leaf);
    }

    @Override
    public int cost() {
        return candidates.most();
    }

    @Override
    public int[] leaves() {
        if (leaves == null) {
            IntArrayList found = new IntArrayList();
            candidates.versions().get().filter(scope::allows).forEach(version -> {
                for (int leaf = version.slot; leaf < version.slot + version.leaves; leaf++) {
                    found.add(leaf);
                }
            });
            leaves = found.toIntArray();
            Arrays.sort(leaves);
        }
        return leaves;
    }
}
