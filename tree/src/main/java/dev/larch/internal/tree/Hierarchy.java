package dev.larch.internal.tree;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.List;

/**
 * The shape of a tree. A leaf is named by the caller's id, which is dense and not negative. An inner node has a
 * negative id, which may be used again after the node is gone.
 */
public interface Hierarchy {
    /** The root, which always exists and is never a leaf. */
    int ROOT = -1;

    /** No node: the root's parent. */
    int NONE = Integer.MIN_VALUE;

    /** Whether a leaf or inner node of this id is in the tree. */
    boolean contains(int node);

    int parent(int node);

    /** A copy of a node's children; none for a leaf. */
    int[] children(int node);

    /** The number of leaves at or under a node. */
    int size(int node);

    /** Every inner node, each after all the inner nodes under it. */
    int[] innerNodes();

    /** The sum of {@link #leafPrint} over the leaves under an inner node: equal for equal sets of leaves. */
    long fingerprint(int node);

    /**
     * A stamp that stays while an inner node only gains leaves. It changes, to a value that this node id never had,
     * when a leaf goes from under the node or is touched, and when the id is used for a new node.
     */
    long lineage(int node);

    /** The number of edges from the root to the deepest leaf. */
    int depth();

    /** The most children that any node has. */
    default int maxChildren() {
        return Arrays.stream(innerNodes())
                .map(node -> children(node).length)
                .max()
                .orElse(0);
    }

    /** Whether a node has one inner child and nothing else, so that what holds of the child holds of it. */
    default boolean hasOnlyInnerChild(int node) {
        int[] children = children(node);
        return children.length == 1 && children[0] < 0;
    }

    /** The lowest inner node that has the same leaves as this one. */
    default int lowestEqual(int node) {
        return hasOnlyInnerChild(node) ? lowestEqual(children(node)[0]) : node;
    }

    /** Checks every invariant and returns one line for each that is broken. */
    List<String> check();

    /** A leaf's share of a fingerprint. */
    static long leafPrint(int leaf) {
        return HashCommon.murmurHash3(leaf + 1L);
    }
}
