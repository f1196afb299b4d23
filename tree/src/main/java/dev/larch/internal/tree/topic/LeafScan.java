package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.vector.Codes;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Compares a query with every leaf that may pass a filter, and leaves the best k in {@link Walk#best}. */
final class LeafScan {
    private LeafScan() {}

    static void byCodes(Shape shape, int[] query, int k, @Nullable IntPredicate accept, SearchState search) {
        Heap best = search.walk.best;
        best.clear();
        if (accept instanceof ListedFilter listed) {
            among(shape, query, k, listed.leaves(), listed, search);
            return;
        }
        int[] code = search.codes(shape)[0];
        forEach(shape, accept, leaf -> {
            search.comparisons++;
            best.offer(Heap.key(Codes.cosine(shape.leaves.code(leaf, code), query), leaf), k);
        });
    }

    /** Most of the leaves pass, and the filter may have to read them, so it is asked only about the near ones. */
    static void among(Shape shape, int[] query, int k, int[] leaves, IntPredicate accept, SearchState search) {
        Heap best = search.walk.best;
        Batch batch = search.batch;
        for (int next = 0; next < leaves.length; ) {
            for (batch.count = 0; batch.count < Shape.MAX_CHILDREN && next < leaves.length; next++) {
                batch.add(leaves[next]);
            }
            batch.score(shape, query);
            for (int i = 0; i < batch.count; i++) {
                long key = Heap.key(batch.scores[i], batch.ids[i]);
                if ((best.size() < k || key > best.top()) && accept.test(batch.ids[i])) {
                    best.offer(key, k);
                }
            }
        }
    }

    /** Asks for a leaf's exact cosine only if its code leaves doubt. */
    static void exactly(
            Shape shape,
            int[] query,
            int k,
            @Nullable IntPredicate accept,
            IntToDoubleFunction cosine,
            SearchState search) {
        float root = (float) Math.sqrt(shape.dimensions);
        Heap best = search.walk.best;
        int[] code = search.codes(shape)[0];
        forEach(shape, accept, leaf -> {
            shape.leaves.code(leaf, code);
            search.comparisons++;
            if (best.size() < k || Codes.cosine(code, query) + Codes.maxError(code, root) >= Heap.score(best.top())) {
                best.offer(Heap.key((float) cosine.applyAsDouble(leaf), leaf), k);
            }
        });
    }

    private static void forEach(Shape shape, @Nullable IntPredicate accept, IntConsumer action) {
        if (accept instanceof ListedFilter listed) {
            Arrays.stream(listed.leaves()).filter(listed).forEach(action);
            return;
        }
        for (int leaf = shape.leaves.next(0); leaf >= 0; leaf = shape.leaves.next(leaf + 1)) {
            if (accept == null || accept.test(leaf)) {
                action.accept(leaf);
            }
        }
    }
}
