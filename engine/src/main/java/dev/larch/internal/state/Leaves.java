package dev.larch.internal.state;

import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.topic.ListedFilter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Finds the leaves under a node. Nothing here recurses, since the published rule's trees have no bound on depth. */
public final class Leaves {
    /** About what it costs to find out whether a leaf is under a node. */
    private static final int STEPS_UP = 8;

    private Leaves() {}

    /** Every leaf at or under a node, from left to right. */
    public static IntArrayList all(Hierarchy tree, int node) {
        return sample(tree, node, tree.size(node));
    }

    /** Up to {@code count} leaves, evenly spread, from left to right. */
    public static IntArrayList sample(Hierarchy tree, int node, int count) {
        IntArrayList leaves = new IntArrayList();
        IntArrayList pending = IntArrayList.of(node, Math.min(count, tree.size(node)));
        while (!pending.isEmpty()) {
            long wanted = pending.popInt();
            int next = pending.popInt();
            if (next >= 0) {
                leaves.add(next);
                continue;
            }
            int[] children = tree.children(next);
            int total = tree.size(next);
            int end = total;
            for (int i = children.length - 1; i >= 0; i--) {
                int start = end - tree.size(children[i]);
                int share = (int) ((end * wanted + total / 2) / total - (start * wanted + total / 2) / total);
                if (share > 0) {
                    pending.push(children[i]);
                    pending.push(share);
                }
                end = start;
            }
        }
        return leaves;
    }

    /** The first so many leaves at or under a node that pass a test, from left to right. */
    public static IntArrayList first(Hierarchy tree, int node, int count, IntPredicate test) {
        IntArrayList leaves = new IntArrayList();
        for (IntArrayList pending = IntArrayList.of(node); !pending.isEmpty() && leaves.size() < count; ) {
            int next = pending.popInt();
            if (next < 0) {
                pending.addElements(pending.size(), IntArrays.reverse(tree.children(next)));
            } else if (test.test(next)) {
                leaves.add(next);
            }
        }
        return leaves;
    }

    /** Up to so many leaves under a node that are in a scope: by the scope's own list of leaves, if that is shorter. */
    public static IntArrayList inScope(Scope scope, Hierarchy tree, int node, int count) {
        if (scope.asFilter() instanceof ListedFilter listed && listed.cost() < tree.size(node) / STEPS_UP) {
            return IntArrayList.toList(Arrays.stream(listed.leaves())
                    .filter(leaf -> isUnder(tree, leaf, node) && scope.test(leaf))
                    .limit(count));
        }
        return first(tree, node, count, scope);
    }

    /** The nodes from the root down to this one. */
    public static int[] path(Hierarchy tree, int node) {
        IntArrayList path = new IntArrayList();
        for (int at = node; at != Hierarchy.NONE; at = tree.parent(at)) {
            path.add(at);
        }
        return IntArrays.reverse(path.toIntArray());
    }

    public static boolean isUnder(Hierarchy tree, int leaf, int node) {
        int at = leaf;
        while (at != node && at != Hierarchy.NONE) {
            at = tree.parent(at);
        }
        return at == node;
    }
}
