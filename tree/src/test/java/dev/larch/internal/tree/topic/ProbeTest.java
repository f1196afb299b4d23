package dev.larch.internal.tree.topic;

import static dev.larch.internal.tree.Hierarchy.ROOT;
import static dev.larch.internal.tree.topic.Inputs.atDegrees;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ProbeTest {
    private static final int SIZE = 3000;
    private static final float[][] VECTORS = Inputs.CLUSTERED.first(SIZE + 40, 48, 1);
    private static final float[][] QUERIES = Arrays.copyOfRange(VECTORS, SIZE, VECTORS.length);
    private final Grove full = Grove.of(TopicRule.BALANCED, Arrays.copyOf(VECTORS, SIZE));
    private final TopicTree tree = full.tree;

    private double recall(Function<Probe, Found> search) {
        return recall(full, leaf -> true, search);
    }

    private static double recall(Grove grove, IntPredicate accept, Function<Probe, Found> search) {
        double right = 0;
        for (float[] query : QUERIES) {
            int[] found = search.apply(grove.tree.probe(query)).nodes();
            assertThat(found).hasSize(10).doesNotHaveDuplicates();
            assertThat(Arrays.stream(found).allMatch(accept)).isTrue();
            right += Arrays.stream(grove.nearest(query, 10, accept))
                    .filter(leaf -> Arrays.stream(found).anyMatch(other -> other == leaf))
                    .count();
        }
        return right / (10 * QUERIES.length);
    }

    private static double comparisons(TopicTree tree, Function<Probe, Found> search) {
        return Arrays.stream(QUERIES)
                .mapToInt(query -> search.apply(tree.probe(query)).comparisons())
                .average()
                .orElseThrow();
    }

    @Test
    void theDefaultSearchFindsTheNearestInFewComparisons() {
        assertThat(recall(probe -> probe.nearest(10, 0, null))).isGreaterThan(0.97);
        assertThat(comparisons(tree, probe -> probe.nearest(10, 0, null))).isBetween(100.0, 350.0);
    }

    @Test
    void moreEffortComparesMore() {
        assertThat(comparisons(tree, probe -> probe.nearest(10, 300, null)))
                .isGreaterThan(2 * comparisons(tree, probe -> probe.nearest(10, 10, null)));
        assertThat(tree.probe(QUERIES[0]).nearest(10, Integer.MAX_VALUE, null).size())
                .isEqualTo(10);
    }

    @Test
    void theTreeAloneFindsTheNearestWithinItsBudget() {
        assertThat(recall(probe -> probe.nearestByTree(10, 250, null))).isGreaterThan(0.93);
        assertThat(comparisons(tree, probe -> probe.nearestByTree(10, 250, null)))
                .isBetween(250.0, 282.0);
    }

    @Test
    void linksAloneFindTheNearest() {
        assertThat(recall(probe -> probe.nearestByLinks(10, 60))).isGreaterThan(0.9);
    }

    @Test
    void aDescentFindsMoreWithAWiderBeam() {
        double narrow = recall(probe -> probe.descend(10, 1, null));

        assertThat(recall(probe -> probe.descend(10, 8, null))).isGreaterThan(Math.max(0.9, narrow));
        assertThat(comparisons(tree, probe -> probe.descend(10, 1, null))).isLessThan(100);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 10, 250})
    void aFilteredSearchFindsTheNearestThatPass(int oneIn) {
        IntPredicate accept = leaf -> leaf % oneIn == 0;

        assertThat(recall(full, accept, probe -> probe.nearest(10, 0, accept))).isGreaterThan(0.97);
        assertThat(recall(full, accept, probe -> probe.nearestByTree(10, 2000, accept)))
                .isGreaterThan(0.9);
        assertThat(tree.probe(QUERIES[0]).descend(10, 1, accept).size()).isEqualTo(10);
    }

    @Test
    void aFilterThatFewPassCostsABoundedWalkAndAScanOfThose() {
        Found found = tree.probe(QUERIES[0]).nearest(10, 0, leaf -> leaf < 3);

        assertThat(found.nodes()).containsExactlyInAnyOrder(0, 1, 2);
        assertThat(found.comparisons()).isLessThan(2100);
    }

    @Test
    void aFilterThatListsFewLeavesCostsOneComparisonForEach() {
        @SuppressWarnings("ArrayRecordComponent")
        record Listed(int cost, int[] leaves) implements ListedFilter {
            @Override
            public boolean test(int leaf) {
                return leaf % 60 == 0;
            }
        }
        Listed listed = new Listed(100, IntStream.range(0, 100).map(i -> 30 * i).toArray());

        assertThat(recall(full, listed, probe -> probe.nearest(10, 0, listed))).isGreaterThan(0.98);
        assertThat(recall(full, listed, probe -> probe.scan(10, listed))).isEqualTo(1);
        assertThat(comparisons(tree, probe -> probe.nearest(10, 0, listed))).isEqualTo(100);
    }

    @Test
    void theScanIsExactAndFetchesFewVectors() throws IOException {
        List<Integer> fetched = new ArrayList<>();
        TopicTree copy = TopicTree.readFrom(
                new DataInputStream(new ByteArrayInputStream(full.bytes())),
                leaf -> {
                    fetched.add(leaf);
                    return VECTORS[leaf];
                },
                Conversation.NONE);
        for (float[] query : QUERIES) {
            Found found = copy.probe(query).scan(10, leaf -> leaf % 3 > 0);

            assertThat(found.nodes()).isEqualTo(full.nearest(query, 10, leaf -> leaf % 3 > 0));
            assertThat((double) found.scores()[0])
                    .isCloseTo(Inputs.dot(query, VECTORS[found.nodes()[0]]), within(1e-6));
            assertThat(found.comparisons()).isEqualTo(2000);
        }
        assertThat(fetched.size() / QUERIES.length).isLessThan(200);
    }

    @Test
    void theScanTellsApartVectorsThatHaveOneCode() {
        Grove grove = Grove.of(TopicRule.BALANCED, atDegrees(30.10), atDegrees(30.06), atDegrees(30.14));

        assertThat(grove.tree.probe(atDegrees(-60)).scan(1, null).nodes()).containsExactly(1);
        assertThat(grove.tree.probe(atDegrees(120)).scan(1, null).nodes()).containsExactly(2);
    }

    @Test
    void aCollapsedSearchRanksLeavesAndInnerNodesAlike() {
        Probe probe = tree.probe(QUERIES[0]);
        List<Integer> nodes = IntStream.concat(IntStream.range(0, SIZE), Arrays.stream(tree.innerNodes()))
                .filter(node -> node != ROOT)
                .boxed()
                .sorted(Comparator.comparingDouble(node -> -probe.cosine(node)))
                .toList();
        Found found = probe.collapsed(20, null);

        assertThat(Arrays.stream(found.nodes())).containsExactlyElementsOf(nodes.subList(0, 20));
        assertThat(found.comparisons()).isEqualTo(nodes.size());
        assertThat(Arrays.stream(probe.collapsed(5, node -> node < 0).nodes()))
                .containsExactlyElementsOf(
                        nodes.stream().filter(node -> node < 0).limit(5).toList());
    }

    @Test
    void aProbeAddsUpItsComparisonsAndReportsWhatItOpens() {
        List<Integer> opened = new ArrayList<>();
        Probe probe = tree.probe(QUERIES[0]).onVisit(opened::add);
        Found found = probe.nearestByTree(10, 100, null);

        assertThat(opened).startsWith(ROOT).doesNotHaveDuplicates();
        assertThat(found.comparisons())
                .isEqualTo(opened.stream()
                        .mapToInt(node -> tree.children(node).length)
                        .sum());
        assertThat((double) probe.cosine(7)).isCloseTo(Inputs.dot(QUERIES[0], VECTORS[7]), within(0.003));
        assertThat(probe.comparisons()).isEqualTo(found.comparisons() + 1);
    }

    @Test
    void searchStillFindsTheNearestAfterMostLeavesAreRemoved() {
        Grove grove = Grove.of(TopicRule.BALANCED, Arrays.copyOf(VECTORS, SIZE));
        Random random = new Random(1);
        for (int left : new int[] {SIZE / 2, SIZE / 10}) {
            while (grove.live.size() > left) {
                grove.removeAny(random);
            }
            assertThat(recall(grove.checked(), grove.tree::contains, probe -> probe.nearest(10, 0, null)))
                    .isGreaterThan(0.95);
        }
    }

    @Test
    void equalVectorsAreAllFoundInTheOrderOfTheirIds() {
        float[][] equal = Inputs.IDENTICAL.first(200, 8, 1);
        Probe probe = Grove.of(TopicRule.BALANCED, equal).tree.probe(equal[0]);

        assertThat(probe.nearest(500, 0, null).nodes())
                .isEqualTo(IntStream.range(0, 200).toArray());
    }

    @Test
    void anEmptyTreeFindsNothing() {
        Probe probe = new Grove(2, TopicRule.BALANCED).tree.probe(atDegrees(0));

        assertThat(List.of(
                        probe.nearest(3, 0, null),
                        probe.nearestByTree(3, 10, null),
                        probe.nearestByLinks(3, 10),
                        probe.descend(3, 2, null),
                        probe.collapsed(3, null),
                        probe.scan(3, null)))
                .allMatch(found -> found.size() == 0);
    }

    @Test
    void threadsThatSearchAtOnceGetWhatEachWouldAlone() {
        List<int[]> alone = Arrays.stream(QUERIES)
                .map(query -> tree.probe(query).nearest(10, 0, null).nodes())
                .toList();

        IntStream.range(0, 1000).parallel().map(i -> i % QUERIES.length).forEach(i -> {
            assertThat(tree.probe(QUERIES[i]).nearest(10, 0, null).nodes()).isEqualTo(alone.get(i));
        });
    }
}
