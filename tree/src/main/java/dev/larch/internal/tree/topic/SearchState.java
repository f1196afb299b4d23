package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.vector.Codes;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The working memory of one search or change, with the count of its comparisons.
 *
 * <p>Instances are pooled across all trees, so their number follows the processors and not the threads or spaces.
 */
final class SearchState implements AutoCloseable {
    private static final AtomicReferenceArray<@Nullable SearchState> POOL =
            new AtomicReferenceArray<>(2 * Runtime.getRuntime().availableProcessors());

    final Batch batch = new Batch(this);
    final Walk walk = new Walk(this);
    int comparisons;

    private int[] wide = {};
    private int[][] codes = {{}};

    private SearchState() {}

    static SearchState borrow() {
        for (int i = 0; i < POOL.length(); i++) {
            SearchState search = POOL.get(i);
            if (search != null && POOL.compareAndSet(i, search, null)) {
                return search;
            }
        }
        return new SearchState();
    }

    @Override
    public void close() {
        comparisons = 0;
        walk.release();
        int slot = 0;
        while (slot < POOL.length() && !POOL.compareAndSet(slot, null, this)) {
            slot++;
        }
    }

    /** A wide vector to scribble on. */
    int[] wide(Shape shape) {
        if (wide.length != Codes.width(shape.dimensions)) {
            wide = new int[Codes.width(shape.dimensions)];
        }
        return wide;
    }

    /** As many codes to scribble on as a leaf has links. */
    int[][] codes(Shape shape) {
        if (codes[0].length != Codes.length(shape.dimensions)) {
            codes = new int[Links.MAX][Codes.length(shape.dimensions)];
        }
        return codes;
    }
}
