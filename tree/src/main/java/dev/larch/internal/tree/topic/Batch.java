package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.vector.Codes;
import java.util.Arrays;

/** Nodes that are compared with a query together, so that their cache misses overlap. */
final class Batch {
    int[] ids = new int[64];
    float[] scores = new float[64];
    int count;

    private int[][] codes = new int[64][];

    @SuppressWarnings("UnusedVariable") // Keeps the prefetching reads from being optimized away.
    private int prefetched;

    void add(int id, int[] code) {
        if (count == ids.length) {
            ids = Arrays.copyOf(ids, 2 * count);
            scores = Arrays.copyOf(scores, 2 * count);
            codes = Arrays.copyOf(codes, 2 * count);
        }
        ids[count] = id;
        codes[count++] = code;
    }

    void score(int[] query) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += Codes.prefetch(codes[i], query);
        }
        prefetched = sum;
        for (int i = 0; i < count; i++) {
            scores[i] = Codes.cosine(codes[i], query);
        }
    }

    /** Lets go of the codes, which may belong to leaves that are removed later. */
    void release() {
        Arrays.fill(codes, null);
    }
}
