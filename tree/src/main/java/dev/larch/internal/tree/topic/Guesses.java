package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.vector.Sketch;
import java.util.Arrays;

/**
 * The leaves that a search has met, each with a guess at its cosine. In a large tree that comes from its sketch. In a
 * small one, whose codes stay in the processor's caches, it is the cosine of the code.
 */
final class Guesses {
    /** Stands for the guess of a removed leaf, and of one whose code has been compared since. */
    static final float SPENT = Float.NEGATIVE_INFINITY;

    /** A tree with more leaves is searched by sketches. */
    static final int SKETCHED = 4096;

    /** Signs say too little of vectors that are sparse, or have few dimensions. */
    private static final float MOST_DOUBT = 0.06f;

    final Visited leaves = new Visited();
    float[] scores = new float[1024];

    private final SearchState search;
    private final Sketch sketch = new Sketch();
    private int[] places = new int[256];
    private int[] query = {};
    private boolean sketched;
    private int guessed;

    @SuppressWarnings("UnusedVariable") // Keeps the prefetching reads from being optimized away.
    private int prefetched;

    Guesses(SearchState search) {
        this.search = search;
    }

    void start(Shape shape, int[] query, boolean maySketch) {
        this.query = query;
        sketched = maySketch && shape.root().size > SKETCHED && sketch.ask(query, shape.dimensions) < MOST_DOUBT;
        leaves.reset(shape.lastLeaf);
        guessed = 0;
    }

    boolean sketched() {
        return sketched;
    }

    /** The typical error of a guess that is near a cosine. */
    float doubt(float cosine) {
        return sketched ? sketch.doubt(cosine) : 0;
    }

    /** Guesses for the leaves that were added since the last call, and returns the index of the first. */
    int guessNew(Shape shape) {
        int from = guessed;
        guessed = leaves.size();
        if (guessed > scores.length) {
            scores = Arrays.copyOf(scores, 2 * guessed);
        }
        if (sketched) {
            bySketches(shape.leaves, from, guessed - from);
        } else {
            byCodes(shape, from);
        }
        return from;
    }

    private void bySketches(LeafTable table, int from, int count) {
        if (count > places.length) {
            places = new int[count];
        }
        int[] places = this.places;
        int sum = 0;
        for (int i = 0; i < count; i++) {
            places[i] = table.place(leaves.get(from + i));
        }
        int removed = 0;
        for (int i = 0; i < count; i++) {
            sum += table.prefetchSketch(Math.max(0, places[i]));
            removed += places[i] >>> 31;
        }
        prefetched = sum;
        for (int i = 0; i < count; i++) {
            int place = places[i];
            scores[from + i] = place < 0 ? SPENT : sketch.guess(table.sketches(place), table.sketchAt(place));
        }
        search.comparisons += count - removed;
    }

    private void byCodes(Shape shape, int from) {
        Batch batch = search.batch;
        batch.count = 0;
        for (int i = from; i < guessed; i++) {
            if (shape.leaves.contains(leaves.get(i))) {
                batch.add(leaves.get(i));
            }
        }
        batch.score(shape, query);
        for (int i = from, next = 0; i < guessed; i++) {
            scores[i] = next < batch.count && batch.ids[next] == leaves.get(i) ? batch.scores[next++] : SPENT;
        }
    }

    /** Fills the scores of a batch of inner nodes with their cosines, or from sketches with their promises. */
    void guessInner(Shape shape, Batch nodes) {
        if (!sketched) {
            nodes.score(shape, query);
            return;
        }
        long[] sketches = shape.sketches;
        int length = shape.leaves.sketchLength;
        int sum = 0;
        for (int i = 0; i < nodes.count; i++) {
            sum += (int) (sketches[~nodes.ids[i] * length] + sketches[~nodes.ids[i] * length + length - 1]);
        }
        prefetched = sum;
        for (int i = 0; i < nodes.count; i++) {
            nodes.scores[i] = sketch.guess(sketches, ~nodes.ids[i] * length);
        }
        search.comparisons += nodes.count;
    }
}
