package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.Hierarchy;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An inner node. {@link Shape} keeps its fields true. */
final class InnerNode {
    final int id;
    int parent = Hierarchy.NONE;
    int[] children = new int[2];
    int count;

    /** The leaves under it, and the edges down to the deepest of them. */
    int size;

    int height;
    long fingerprint;
    long lineage;

    /** The sum of the leaves' codes. Only a large node keeps it; a small one adds its leaves up when asked. */
    int @Nullable [] sum;

    /** The sum of the lengths of the leaves' codes. */
    long mass;

    /** The code of the centroid, which may lack the last few leaves: {@link #pending} of them. */
    final int[] centroid;

    int pending;

    /** The length of the leaves' mean: 1 if they all agree, near 0 if they scatter. */
    float coherence;

    /** How much nearer than their mean the best leaf is likely to be to a query. */
    float reach;

    /** The code of the summary's embedding, under the published rule. */
    int @Nullable [] route;

    /** How many more leaves must arrive before it is grouped again. */
    int untilRegroup;

    InnerNode(int id, int[] centroid) {
        this.id = id;
        this.centroid = centroid;
    }

    /** A guess at the best cosine under this node, from the cosine with its centroid. It favours wide, loose nodes. */
    float promise(float cosine) {
        return cosine * (1 + coherence) / 2 + reach;
    }

    /** The inverse of {@link #promise}. */
    float cosine(float promise) {
        return (promise - reach) * 2 / (1 + coherence);
    }

    /** What inserts and collapsed searches compare with. */
    int[] routingCode() {
        return route != null ? route : centroid;
    }

    int[] copyOfChildren() {
        return Arrays.copyOf(children, count);
    }

    void append(int child) {
        if (count == children.length) {
            children = Arrays.copyOf(children, Math.max(2, 2 * count));
        }
        children[count++] = child;
    }

    void drop(int child) {
        int at = 0;
        while (children[at] != child) {
            at++;
        }
        System.arraycopy(children, at + 1, children, at, --count - at);
    }
}
