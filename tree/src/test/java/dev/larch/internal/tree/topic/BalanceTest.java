package dev.larch.internal.tree.topic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.tree.Hierarchy;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BalanceTest {
    @Property(tries = 40, seed = "1", shrinking = ShrinkingMode.OFF)
    void boundsHoldAfterEveryInsertAndRemoval(
            @ForAll Inputs inputs,
            @ForAll @IntRange(min = 1, max = 70) int dimensions,
            @ForAll @IntRange(max = 45) int percentRemovals,
            @ForAll long seed) {
        Random random = new Random(seed);
        Grove grove = new Grove(dimensions, TopicRule.BALANCED);
        for (int step = 0; step < 700; step++) {
            if (!grove.live.isEmpty() && random.nextInt(100) < percentRemovals) {
                grove.removeAny(random);
            } else {
                grove.add(inputs.vector(grove.next, dimensions, random));
            }
            assertBounds(grove);
            if (step % 50 == 0) {
                grove.checked();
            }
        }
        grove.checked();
    }

    @ParameterizedTest
    @EnumSource
    void boundsHoldWhileALargeTreeGrowsAndIsEmptied(Inputs inputs) {
        Random random = new Random(2);
        Grove grove = new Grove(48, TopicRule.BALANCED);
        for (float[] vector : inputs.first(2500, 48, 3)) {
            grove.add(vector);
            assertBounds(grove);
        }
        grove.checked();
        while (!grove.live.isEmpty()) {
            grove.removeAny(random);
            assertBounds(grove);
            if (grove.live.size() % 250 == 0) {
                grove.checked();
            }
        }
        assertThat(grove.tree.innerNodes()).containsExactly(Hierarchy.ROOT);
        assertThat(grove.tree.depth()).isZero();
        assertThat(grove.tree.mean()).containsOnly(0);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 63, 65, 8192})
    void anyNumberOfDimensionsWorks(int dimensions) {
        float[][] vectors = Inputs.SCATTERED.first(70, dimensions, 4);
        Grove grove = Grove.of(TopicRule.BALANCED, vectors);

        assertBounds(grove);
        assertThat(grove.tree.probe(vectors[7]).nearest(1, 0, null).scores()[0]).isBetween(0.999f, 1.001f);
    }

    /** No order of inserts that the other tests try leads here, so the shape is built by hand. */
    @Test
    void aFullNodeThatIsTooTallLosesALevelAndPairsItsNearestChildren() {
        float[][] twins = Inputs.SCATTERED.first(48, 48, 5);
        Grove grove = Grove.of(
                TopicRule.BALANCED,
                IntStream.range(0, 95).mapToObj(leaf -> twins[(leaf + 1) / 2]).toArray(float[][]::new));
        Shape shape = grove.tree.shape;
        InnerNode root = shape.root();
        Arrays.stream(grove.tree.innerNodes()).filter(id -> id != root.id).forEach(id -> shape.release(shape.node(id)));
        root.count = 0;
        try (SearchState search = SearchState.borrow()) {
            int chain = 0;
            for (int size : new int[] {2, 3, 4, 8, 16, 33, 64}) {
                IntStream more = IntStream.range(shape.size(chain), size);
                chain = shape.group(IntStream.concat(IntStream.of(chain), more).toArray(), search.wide(shape)).id;
            }
            IntStream.concat(IntStream.of(chain), IntStream.range(64, 95)).forEach(child -> shape.adopt(root, child));
            shape.measureHeight(root);
            assertThat(grove.tree.depth()).isEqualTo(8);

            new Balance(shape).restore(root, search);
            assertThat(search.comparisons).isEqualTo(31 * 31);
        }

        assertThat(grove.checked().tree.depth()).isEqualTo(7);
        assertThat(grove.tree.children(root.id)).hasSize(32);
        for (int leaf = 33; leaf < 95; leaf += 2) {
            assertThat(grove.tree.children(grove.tree.parent(leaf))).containsExactlyInAnyOrder(leaf, leaf + 1);
        }
    }

    private static void assertBounds(Grove grove) {
        int leaves = Math.max(1, grove.live.size());
        if (grove.tree.maxChildren() > 32 || grove.tree.depth() > Math.log(leaves) / Math.log(2) + 2) {
            throw new AssertionError(
                    leaves + " leaves, depth " + grove.tree.depth() + ", " + grove.tree.maxChildren() + " children");
        }
    }
}
