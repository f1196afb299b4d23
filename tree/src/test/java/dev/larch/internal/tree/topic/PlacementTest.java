package dev.larch.internal.tree.topic;

import static dev.larch.internal.tree.Hierarchy.ROOT;
import static dev.larch.internal.tree.topic.Inputs.atDegrees;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Cases worked out on paper, with vectors in a plane. θ(0) = 0.4 is an angle of 66.4°. In a tree of depth 2, θ(1) =
 * 0.4·exp(0.25) = 0.514, or 59.1°.
 */
class PlacementTest {
    @ParameterizedTest
    @CsvSource({"67, (0 1)", "66, ((0 1))"})
    void aLeafBecomesAParentOnlyWithinTheRootsThreshold(double degrees, String shape) {
        assertThat(Grove.atDegrees(TopicRule.PUBLISHED, 0, degrees).drawing()).isEqualTo(shape);
        assertThat(Grove.atDegrees(TopicRule.BALANCED, 0, degrees).drawing()).isEqualTo(shape);
    }

    /** Leaves 0 and 2 share a node whose centroid is at 5°. */
    @ParameterizedTest
    @CsvSource({
        "-62,   ((0 2) 1 3)", // 67° from the centroid: stays at the root.
        "-60.5, ((0 2 3) 1)", // 65.5° from it, but 60.5° from leaf 0: joins the node.
        "-58,   (((0 3) 2) 1)", // 58° from leaf 0: pairs with it.
        "60,    ((0 2) (1 3))" // Near enough to both, and nearer to leaf 1.
    })
    void theThresholdRisesWithDepth(double degrees, String shape) {
        assertThat(Grove.atDegrees(TopicRule.PUBLISHED, 0, 90, 10, degrees).drawing())
                .isEqualTo(shape);
    }

    @Test
    void withoutLambdaTheThresholdStaysLevel() {
        assertThat(Grove.atDegrees(new TopicRule(false, 0.4, 0), 0, 90, 10, -60.5)
                        .drawing())
                .isEqualTo("(((0 3) 2) 1)");
    }

    @ParameterizedTest
    @CsvSource({"0.87, (0 1)", "0.86, ((0 1))"})
    void thetaZeroSetsTheRootsThreshold(double theta0, String shape) {
        assertThat(Grove.atDegrees(new TopicRule(false, theta0, 0.5), 0, 30).drawing())
                .isEqualTo(shape);
    }

    @Test
    void thePublishedRuleBoundsNeitherDepthNorWidth() {
        double[] arc = IntStream.range(0, 30).mapToDouble(i -> 2 * i).toArray();
        float[][] axes = Inputs.ORTHOGONAL.first(40, 40, 1);

        assertThat(Grove.atDegrees(TopicRule.PUBLISHED, arc).tree.depth()).isEqualTo(30);
        assertThat(Grove.of(TopicRule.PUBLISHED, axes).tree.maxChildren()).isEqualTo(40);
    }

    @Test
    void theBalancedRuleKeepsASmallTreeShallow() {
        // Leaf 2 would make three leaves three deep, so a level goes. From leaf 4 on it is too deep to pair up.
        assertThat(Grove.atDegrees(TopicRule.BALANCED, 0, 2, 4, 6, 8, 10).drawing())
                .isEqualTo("(((2 3 4 5) 1) 0)");
    }

    @Test
    void thePublishedRuleRoutesOnASummaryUntilALeafLeavesIt() throws IOException {
        Grove grove = Grove.atDegrees(TopicRule.PUBLISHED, 0, 120, 10, -60.5);
        int node = grove.tree.parent(0);
        grove.tree.route(node, atDegrees(220));
        grove.reload();

        assertThat(grove.tree.probe(atDegrees(220)).collapsed(1, null).nodes()).containsExactly(node);
        grove.add(atDegrees(5));
        assertThat(grove.drawing()).isEqualTo("((0 2 3) 1 4)");

        grove.remove(4);
        grove.remove(3);
        grove.add(atDegrees(4));
        assertThat(grove.checked().drawing()).isEqualTo("(((0 5) 2) 1)");
    }

    @Test
    void aNodeLeftWithOneChildGivesWayToIt() {
        Grove grove = Grove.atDegrees(TopicRule.PUBLISHED, 0, 90, 10, -58);
        grove.remove(3);

        assertThat(grove.checked().drawing()).isEqualTo("((0 2) 1)");
        assertThat(grove.tree.depth()).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"CLUSTERED", "NARROW"})
    void leavesOfOneTopicEndUpTogetherWhateverTheRangeOfCosines(Inputs inputs) {
        TopicTree tree = Grove.of(TopicRule.BALANCED, inputs.first(1500, 64, 1)).tree;

        long together = IntStream.range(0, 1500)
                .filter(leaf -> Arrays.stream(tree.children(tree.parent(leaf)))
                        .allMatch(sibling -> sibling < 0 || Inputs.topic(sibling) == Inputs.topic(leaf)))
                .count();
        assertThat(together).isGreaterThan(1400);
    }

    @Test
    void aNewTopicStaysAtTheRootThoughAllItsCosinesAreHigh() {
        Grove grove = Grove.of(TopicRule.BALANCED, Inputs.NARROW.first(70, 64, 1));
        double[] raw = new Random(5).doubles(64, 2, 6).toArray();
        grove.add(Inputs.unit(raw));

        assertThat(grove.tree.similarity(70, 0)).isGreaterThan(0.8f);
        assertThat(grove.tree.parent(70)).isEqualTo(ROOT);
    }

    @Test
    void theRootRegroupsEverLessOftenAndNoInsertDoesMuchWork() {
        Grove grove = new Grove(32, TopicRule.BALANCED);
        for (float[] vector : Inputs.CLUSTERED.first(4300, 32, 1)) {
            int comparisons = grove.add(vector);
            int size = grove.next;
            boolean regrouped = size > 32 && grove.tree.shape.root().untilRegroup == Regroup.rootInterval(size);

            assertThat(regrouped).isEqualTo(size > 32 && TopicTree.lastRootRegroup(size) == size);
            assertThat(comparisons).isLessThan(regrouped ? 400_000 : 50_000);
        }
    }
}
