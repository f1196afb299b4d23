package dev.larch.internal.tree.topic;

import static dev.larch.internal.tree.Hierarchy.ROOT;
import static dev.larch.internal.tree.topic.Inputs.atDegrees;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.larch.internal.tree.Hierarchy;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TopicTreeTest {
    private final Grove grove = Grove.of(TopicRule.BALANCED, atDegrees(0), atDegrees(90), atDegrees(20));
    private final TopicTree tree = grove.tree;
    private final int pair = tree.parent(0);

    @Test
    void aNodeStandsForTheMeanOfItsLeaves() {
        assertThat(tree.centroid(pair)).containsExactly(atDegrees(10), within(0.01f));
        assertThat(tree.centroid(1)).containsExactly(atDegrees(90), within(0.01f));
        assertThat(tree.similarity(pair, 1)).isCloseTo((float) Math.cos(Math.toRadians(80)), within(0.01f));
        assertThat(tree.mean()).containsExactly(new float[] {(1 + 0.940f) / 3, (1 + 0.342f) / 3}, within(0.01f));
    }

    @Test
    void theShapeCanBeWalked() {
        assertThat(tree.innerNodes()).containsExactly(pair, ROOT);
        assertThat(tree.children(0)).isEmpty();
        assertThat(tree.parent(ROOT)).isEqualTo(Hierarchy.NONE);
        assertThat(tree.size(pair)).isEqualTo(2);
        assertThat(tree.fingerprint(pair)).isEqualTo(Hierarchy.leafPrint(0) + Hierarchy.leafPrint(2));
        assertThat(tree.dimensions()).isEqualTo(2);
        assertThat(IntStream.range(-4, 5).filter(tree::contains)).containsExactly(pair, ROOT, 0, 1, 2);
    }

    @Test
    void aLineageOutlastsAdditionsButNotTouchesOrRemovals() {
        Set<Long> seen = new HashSet<>(Set.of(tree.lineage(pair)));
        grove.add(atDegrees(10));
        tree.touch(1);
        assertThat(seen).contains(tree.lineage(pair));

        tree.touch(0);
        assertThat(seen.add(tree.lineage(pair))).isTrue();
        grove.remove(3);
        assertThat(seen.add(tree.lineage(pair))).isTrue();
        grove.remove(2);
        grove.add(atDegrees(85));
        assertThat(tree.parent(1)).isEqualTo(pair);
        assertThat(seen.add(tree.lineage(pair))).isTrue();
    }

    @Test
    void anInsertCountsItsComparisonsForPlacingLinkingAndRegrouping() {
        Grove axes = new Grove(33, TopicRule.BALANCED);
        int[] counts = IntStream.range(0, 33)
                .map(axis -> axes.add(Inputs.unit(IntStream.range(0, 33)
                        .mapToDouble(d -> d == axis ? 1 : 0)
                        .toArray())))
                .toArray();

        // One for each earlier leaf, and from the fifth link on, one for each link that is already chosen.
        assertThat(counts).startsWith(0, 1, 2, 3, 4, 5 + 4, 6 + 4 + 5);
        // The 33rd leaf regroups the root: each piece meets five centres, as they are seeded and once they have moved.
        assertThat(counts[32] - counts[31]).isGreaterThan(2 * 32 * 5);
    }

    @Test
    void leafIdsMaySkip() {
        tree.insert(70_000, atDegrees(200));

        assertThat(tree.probe(atDegrees(190)).nearest(1, 0, null).nodes()).containsExactly(70_000);
        assertThat(tree.probe(atDegrees(190)).collapsed(9, node -> node >= 0).size())
                .isEqualTo(4);
        assertThat(tree.check()).isEmpty();
    }

    @Test
    void badInputIsRefusedAndChangesNothing() {
        byte[] before = grove.bytes();

        assertThatThrownBy(() -> tree.insert(3, new float[3])).hasMessageContaining("3 dimensions, but the tree has 2");
        assertThatThrownBy(() -> tree.insert(3, new float[] {1, 1})).hasMessageContaining("length 1");
        assertThatThrownBy(() -> tree.insert(3, new float[] {Float.NaN, 0})).hasMessageContaining("NaN");
        assertThatThrownBy(() -> tree.insert(2, atDegrees(0))).hasMessageContaining("2 follows 2");
        assertThatThrownBy(() -> tree.remove(9)).hasMessageContaining("not in the topic tree");
        assertThatThrownBy(() -> tree.remove(pair)).hasMessageContaining("Expected a leaf");
        assertThatThrownBy(() -> tree.lineage(0)).hasMessageContaining("Expected an inner node");
        assertThatThrownBy(() -> tree.route(pair, atDegrees(0))).hasMessageContaining("routes on centroids");
        assertThatThrownBy(() -> tree.probe(atDegrees(0)).scan(0, null)).hasMessageContaining("at least 1");
        assertThat(grove.bytes()).isEqualTo(before);
    }

    @Test
    void impossibleSettingsAreRefused() {
        assertThatThrownBy(() -> new Grove(0, TopicRule.BALANCED)).hasMessageContaining("1 to 8192");
        assertThatThrownBy(() -> new Grove(8193, TopicRule.BALANCED)).hasMessageContaining("1 to 8192");
        assertThatThrownBy(() -> new TopicRule(true, 1.1, 0)).hasMessageContaining("theta0");
        assertThatThrownBy(() -> new TopicRule(true, Double.NaN, 0)).hasMessageContaining("theta0");
        assertThatThrownBy(() -> new TopicRule(true, 0, Double.NaN)).hasMessageContaining("lambda");
    }

    @Test
    void aZeroVectorIsNearNothing() {
        grove.add(new float[2]);

        assertThat(grove.checked().tree.probe(atDegrees(0)).cosine(3)).isZero();
    }
}
