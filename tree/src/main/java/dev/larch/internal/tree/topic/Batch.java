package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.vector.Codes;
import java.util.Arrays;

/** Nodes whose codes are compared with a query together, so that their cache misses overlap. */
final class Batch {
    /** The codes of more than this would push each other out of the nearest cache. */
    private static final int AHEAD = 32;

    int[] ids = new int[64];
    float[] scores = new float[64];
    int count;

    private final SearchState search;

    @SuppressWarnings("UnusedVariable") // Keeps the prefetching reads from being optimized away.
    private int prefetched;

    Batch(SearchState search) {
        this.search = search;
    }

    void add(int id) {
        if (count == ids.length) {
            ids = Arrays.copyOf(ids, 2 * count);
            scores = Arrays.copyOf(scores, 2 * count);
        }
        ids[count++] = id;
    }

    void score(Shape shape, int[] query) {
        int[] scratch = search.codes(shape)[0];
        for (int from = 0; from < count; from += AHEAD) {
            int to = Math.min(count, from + AHEAD);
            int sum = 0;
            for (int i = from; i < to; i++) {
                sum += shape.prefetch(ids[i]);
            }
            prefetched = sum;
            for (int i = from; i < to; i++) {
                scores[i] = Codes.cosine(shape.code(ids[i], scratch), query);
            }
        }
        search.comparisons += count;
    }

    /** Compares a node's children with a query, by their routing codes where they have them. */
    Batch routes(Shape shape, InnerNode node, int[] query) {
        count = 0;
        for (int i = 0; i < node.count; i++) {
            add(node.children[i]);
        }
        score(shape, query);
        for (int i = 0; i < count; i++) {
            int[] route = ids[i] < 0 ? shape.node(ids[i]).route : null;
            scores[i] = route == null ? scores[i] : Codes.cosine(route, query);
        }
        return this;
    }
}
