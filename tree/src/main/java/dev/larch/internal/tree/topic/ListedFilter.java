package dev.larch.internal.tree.topic;

import java.util.function.IntPredicate;

/** A search's filter that can list the leaves that may pass it, so that a scan looks at no others. */
public interface ListedFilter extends IntPredicate {
    /** About how long it takes to list them, in leaves. */
    int cost();

    /** Leaves of the tree in rising order, among them all that pass. The caller does not change the array. */
    int[] leaves();
}
