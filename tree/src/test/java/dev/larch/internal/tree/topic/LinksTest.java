package dev.larch.internal.tree.topic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LinksTest {
    @Test
    void aLeafLinksToItsNearestFirst() {
        Grove grove = Grove.of(TopicRule.BALANCED, Inputs.CLUSTERED.first(800, 48, 1));
        int withNearest = 0;
        for (int leaf = 0; leaf < 800; leaf += 8) {
            int from = leaf;
            int[] links = grove.tree.links(leaf);
            assertThat(Arrays.stream(links).mapToObj(to -> grove.tree.similarity(from, to)))
                    .isSortedAccordingTo((a, b) -> Math.abs(a - b) < 0.003 ? 0 : Float.compare(b, a));
            withNearest += links[0] == grove.nearest(grove.vectors.get(leaf), 1, other -> other != from)[0] ? 1 : 0;
        }
        assertThat(withNearest).isGreaterThan(90);
    }

    @Test
    void aLeafBehindANearerOneIsNotLinkedTo() {
        TopicTree tree = Grove.atDegrees(TopicRule.BALANCED, 10, 14, 18, 22, 26, 30, -40, 0).tree;

        assertThat(tree.links(7)).containsExactly(0, 1, 2, 3, 6);
        assertThat(tree.links(7, 2)).containsExactly(0, 1);
        assertThat(tree.links(6)).startsWith(7);
    }

    @Test
    void theNeighboursOfARemovedLeafAreLinkedToEachOther() {
        Grove grove = Grove.atDegrees(TopicRule.BALANCED, 0, 10, 20, 30, 40, 50);
        assertThat(grove.tree.links(5)).containsExactly(4, 3, 2, 1);
        grove.remove(2);

        assertThat(grove.checked().tree.links(5)).containsExactly(4, 3, 1, 0);
        assertThat(grove.tree.links(0)).containsExactly(1, 3, 4, 5);
        LeafTable table = grove.tree.shape.leaves;
        assertThat(Links.count(table.targets(table.place(0)), LeafTable.linksAt(table.place(0))))
                .isEqualTo(4);
    }

    @Test
    void aCrowdDoesNotCutTheLinksThatLeadOutOfIt() {
        Random random = new Random(1);
        Grove grove = Grove.of(TopicRule.BALANCED, Inputs.SCATTERED.first(6, 48, 1));
        float[] centre = grove.vectors.get(0);
        for (int i = 0; i < 300; i++) {
            grove.add(Inputs.unit(IntStream.range(0, 48)
                    .mapToDouble(d -> centre[d] + 0.02 * random.nextGaussian())
                    .toArray()));
        }

        assertThat(grove.checked().tree.links(0)).hasSize(32).contains(1, 2);
        grove.add(Inputs.unit(IntStream.range(0, 48)
                .mapToDouble(d -> centre[d] + 0.1 * random.nextGaussian())
                .toArray()));
        assertThat(grove.tree.links(grove.tree.links(306)[0])).contains(306);
    }
}
