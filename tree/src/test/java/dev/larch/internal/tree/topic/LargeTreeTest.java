package dev.larch.internal.tree.topic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.tree.vector.Codes;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** A tree that is searched by sketches, and has most of its codes outside the heap. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LargeTreeTest {
    private static final int DIMENSIONS = 256;
    private static final int SIZE = Guesses.SKETCHED + 900;
    private static final float[][] VECTORS = Inputs.CLUSTERED.first(SIZE + 330, DIMENSIONS, 1);
    private static final float[][] QUERIES = Arrays.copyOfRange(VECTORS, SIZE + 300, VECTORS.length);

    private final Grove full = Grove.of(TopicRule.BALANCED, Arrays.copyOf(VECTORS, SIZE));

    private static double recall(Grove grove, float[][] queries, int effort, IntPredicate accept) {
        double right = 0;
        for (float[] query : queries) {
            Probe probe = grove.tree.probe(query);
            int[] found = probe.nearest(10, effort, accept).nodes();
            assertThat(found).hasSize(10).doesNotHaveDuplicates();
            assertThat(Arrays.stream(found).allMatch(accept == null ? grove.tree::contains : accept))
                    .isTrue();
            right += IntStream.of(probe.scan(10, accept).nodes())
                    .filter(leaf -> Arrays.stream(found).anyMatch(other -> other == leaf))
                    .count();
        }
        return right / (10 * queries.length);
    }

    private Grove copy() throws IOException {
        Grove copy = new Grove(DIMENSIONS, TopicRule.BALANCED);
        copy.vectors.putAll(full.vectors);
        copy.live.addAll(full.live);
        copy.next = full.next;
        copy.tree = full.tree;
        copy.reload();
        return copy;
    }

    @Test
    void sketchesFindWhatAScanFinds() {
        try (SearchState search = SearchState.borrow()) {
            int[] query = new int[DIMENSIONS];
            Codes.toQuery(QUERIES[0], query);
            search.walk.start(full.tree.shape, query, 10, true);
            assertThat(search.walk.sketched()).isTrue();
        }
        assertThat(recall(full, QUERIES, 0, null)).isGreaterThan(0.97);
        assertThat(recall(full, QUERIES, 0, leaf -> leaf % 3 == 0)).isGreaterThan(0.97);
        assertThat(recall(full, QUERIES, 30, null)).isGreaterThan(0.99);
    }

    @Test
    void aQueryFarFromEverythingGetsMoreWorkUpToALimit() {
        float[][] far = Inputs.SCATTERED.first(20, DIMENSIONS, 2);
        int near = full.tree.probe(QUERIES[0]).nearest(10, 14, null).comparisons();

        assertThat(full.tree.probe(far[0]).nearest(10, 14, null).comparisons()).isGreaterThan(3 * near);
        assertThat(recall(full, far, 0, null)).isGreaterThan(recall(full, far, 10, null));
    }

    @Test
    void hintsLeadToLeavesThatTheDescentMisses() {
        int missed = 0;
        for (float[] query : Inputs.ORTHOGONAL.first(60, DIMENSIONS, 1)) {
            Probe probe = full.tree.probe(query);
            int[] nearest = probe.scan(3, null).nodes();
            missed += Arrays.equals(probe.nearest(3, 10, null).nodes(), nearest) ? 0 : 1;
            int[] hints = {nearest[2], SIZE + 5, nearest[1], nearest[0]};

            assertThat(probe.nearest(10, 10, null, hints).nodes()).contains(nearest);
        }
        assertThat(missed).isPositive();
    }

    @Test
    void aSparseQueryIsComparedByCodes() {
        float[][] axes = Inputs.ORTHOGONAL.first(1, DIMENSIONS, 1);
        try (SearchState search = SearchState.borrow()) {
            int[] query = new int[DIMENSIONS];
            Codes.toQuery(axes[0], query);
            search.walk.start(full.tree.shape, query, 10, true);
            assertThat(search.walk.sketched()).isFalse();
        }
    }

    /** The one that is reloaded has its leaves at other places. */
    @Test
    void placesDecideNothing() throws IOException {
        Grove kept = copy();
        Grove reloaded = copy();
        for (Grove grove : new Grove[] {kept, reloaded}) {
            Random random = new Random(1);
            for (int i = 0; i < 300; i++) {
                grove.removeAny(random);
                grove.add(VECTORS[SIZE + i]);
                if (grove == reloaded && i == 150) {
                    grove.reload();
                }
            }
        }

        assertThat(reloaded.checked().bytes()).isEqualTo(kept.checked().bytes());
        assertThat(recall(kept, QUERIES, 0, null)).isGreaterThan(0.97);
    }
}
