package dev.larch.internal.tree.time;

import static dev.larch.internal.tree.Hierarchy.NONE;
import static dev.larch.internal.tree.Hierarchy.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.tree.Hierarchy;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTreeTest {
    private static final int INFERRED = -1;

    private TimeTree tree = new TimeTree(3, 10);

    @AfterEach
    void invariantsHold() {
        assertThat(tree.check()).isEmpty();
    }

    @Test
    void appendingInOrderGivesHatsShape() {
        for (int leaf = 0; leaf < 11; leaf++) {
            tree.insert(leaf, leaf, 0);
        }
        assertThat(draw(tree.session(0))).isEqualTo("(((0 1 2) (3 4 5) (6 7 8)) ((9 10)))");
        assertThat(tree.depth()).isEqualTo(4);
    }

    @Test
    void appendingLeavesFullNodesAsTheyWere() {
        for (int leaf = 0; leaf < 6; leaf++) {
            tree.insert(leaf, leaf, 0);
        }
        int segment = tree.parent(5);
        long lineage = tree.lineage(segment);
        long fingerprint = tree.fingerprint(segment);
        tree.insert(6, 6, 0);
        assertThat(tree.lineage(segment)).isEqualTo(lineage);
        assertThat(tree.fingerprint(segment)).isEqualTo(fingerprint);
    }

    @Test
    void aLateLeafFindsItsPlaceAndMovesItsSession() {
        tree.insert(0, 100, 0);
        tree.insert(1, 200, 1);
        tree.insert(2, 50, 1);
        assertThat(tree.leaves(ROOT)).containsExactly(2, 1, 0);
        assertThat(tree.next(2)).isEqualTo(1);
        assertThat(tree.next(1)).isEqualTo(NONE);
        assertThat(tree.previous(0)).isEqualTo(NONE);
    }

    @Test
    void aGapEndsASessionAndALeafInsideItJoinsTheTwo() {
        tree.insert(0, 0, INFERRED);
        tree.insert(1, 10, INFERRED);
        tree.insert(2, 21, INFERRED);
        assertThat(draw(ROOT)).isEqualTo("((0 1) (2))");
        tree.insert(3, 15, INFERRED);
        assertThat(tree.sessionCount()).isEqualTo(1);
        assertThat(tree.leaves(tree.session(0))).containsExactly(0, 1, 3, 2);
    }

    @Test
    void neighboursAreFoundAcrossSegments() {
        for (int leaf = 0; leaf < 11; leaf++) {
            tree.insert(leaf, leaf, 0);
        }
        for (int leaf = 0; leaf < 10; leaf++) {
            assertThat(tree.next(leaf)).isEqualTo(leaf + 1);
            assertThat(tree.previous(leaf + 1)).isEqualTo(leaf);
        }
    }

    @Test
    void aLoadedTreeGoesOnWithItsSessions() throws IOException {
        tree.insert(0, 0, 7);
        tree.insert(1, 100, INFERRED);
        tree = saveAndLoad();
        tree.insert(2, 500, 7);
        tree.insert(3, 105, INFERRED);
        assertThat(draw(ROOT)).isEqualTo("((0 2) (1 3))");
        assertThat(tree.innerNodes()).containsExactly(tree.namedSession(7), tree.session(1), ROOT);
    }

    @Test
    void aLineageOutlastsAdditionsButNotTouchesOrRemovals() {
        tree.insert(0, 0, 0);
        int session = tree.session(0);
        Set<Long> seen = new HashSet<>(Set.of(tree.lineage(session)));
        tree.insert(1, 1, 0);
        assertThat(seen).contains(tree.lineage(session));
        assertThat(tree.fingerprint(session)).isEqualTo(Hierarchy.leafPrint(0) + Hierarchy.leafPrint(1));

        tree.touch(1);
        assertThat(seen.add(tree.lineage(session))).isTrue();
        tree.remove(1);
        assertThat(seen.add(tree.lineage(session))).isTrue();
        assertThat(tree.contains(1)).isFalse();
    }

    @Test
    void anEmptiedTreeKeepsNoNode() {
        for (int leaf = 0; leaf < 60; leaf++) {
            tree.insert(leaf, leaf * 77 % 600, INFERRED);
        }
        for (int leaf = 0; leaf < 60; leaf++) {
            tree.remove(leaf);
        }
        assertThat(tree.depth()).isZero();
        assertThat(tree.sessionCount()).isZero();
    }

    /** Every other test trusts {@code check()}. */
    @Test
    void theCheckNoticesLeavesOutOfOrder() throws IOException {
        tree.insert(0, 1, 0);
        tree.insert(1, 0x7766554433L, 0);
        byte[] saved = save();
        ByteBuffer.wrap(saved).putLong(HexFormat.of().formatHex(saved).indexOf("0000007766554433") / 2, 0);
        assertThat(load(saved).check()).anyMatch(fault -> fault.contains("out of order"));
    }

    @Test
    void insertingBackwardsKeepsTheTreeShallow() {
        for (int leaf = 0; leaf < 4096; leaf++) {
            tree.insert(leaf, -leaf, 0);
        }
        assertThat(tree.depth()).isLessThanOrEqualTo(13);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void randomChangesKeepOrderAndLineageAndSurviveSaving(int seed) throws IOException {
        Random random = new Random(seed);
        tree = new TimeTree(2 + seed, 10);
        Map<Integer, Long> times = new HashMap<>();
        List<Integer> present = new ArrayList<>();
        for (int leaf = 0; leaf < 400; leaf++) {
            Map<List<Long>, Set<Integer>> before = leavesByLineage();
            if (!present.isEmpty() && random.nextInt(leaf < 250 ? 4 : 1) == 0) {
                tree.remove(present.remove(random.nextInt(present.size())));
            } else {
                times.put(leaf, (long) random.nextInt(1500));
                tree.insert(leaf, times.get(leaf), random.nextInt(5) - 2);
                present.add(leaf);
            }
            assertThat(tree.check()).isEmpty();
            leavesByLineage()
                    .forEach((stamp, leaves) -> assertThat(leaves.containsAll(before.getOrDefault(stamp, Set.of())))
                            .as("a node that keeps its lineage loses no leaf")
                            .isTrue());
            assertEnds(times);
            if (leaf % 50 == 0) {
                String shape = draw(ROOT);
                tree = saveAndLoad();
                assertThat(draw(ROOT)).isEqualTo(shape);
                assertThat(boxed(ROOT)).containsExactlyInAnyOrderElementsOf(present);
                present.forEach(one -> assertThat(boxed(tree.session(one)))
                        .isSortedAccordingTo(
                                Comparator.<Integer, Long>comparing(times::get).thenComparing(id -> id)));
            }
        }
    }

    private void assertEnds(Map<Integer, Long> times) {
        for (int node : tree.innerNodes()) {
            boxed(node).stream()
                    .map(times::get)
                    .max(Long::compare)
                    .ifPresent(latest -> assertThat(tree.end(node)).isEqualTo(latest));
        }
    }

    private Map<List<Long>, Set<Integer>> leavesByLineage() {
        return Arrays.stream(tree.innerNodes())
                .boxed()
                .collect(Collectors.toMap(
                        node -> List.of((long) node, tree.lineage(node)), node -> Set.copyOf(boxed(node))));
    }

    private List<Integer> boxed(int node) {
        return Arrays.stream(tree.leaves(node)).boxed().toList();
    }

    private TimeTree saveAndLoad() throws IOException {
        return load(save());
    }

    private byte[] save() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        tree.writeTo(new DataOutputStream(bytes));
        return bytes.toByteArray();
    }

    private static TimeTree load(byte[] bytes) throws IOException {
        return TimeTree.readFrom(new DataInputStream(new ByteArrayInputStream(bytes)));
    }

    private String draw(int node) {
        return node >= 0
                ? Integer.toString(node)
                : Arrays.stream(tree.children(node)).mapToObj(this::draw).collect(Collectors.joining(" ", "(", ")"));
    }
}
