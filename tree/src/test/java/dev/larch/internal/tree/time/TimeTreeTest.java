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

    /** A day lasts 100, and each longer period has three of the one before. */
    private static final Calendar CALENDAR = (level, time) -> (int) Math.floorDiv(
            time,
            switch (level) {
                case DAY -> 100;
                case WEEK -> 300;
                case MONTH -> 900;
                default -> 2_700;
            });

    private final Map<Integer, Double> seams = new HashMap<>();
    private final Continuity continuity = leaf -> seams.getOrDefault(leaf, 1.0);
    private TimeTree tree = new TimeTree(3, 10, CALENDAR, continuity);

    @AfterEach
    void invariantsHold() {
        assertThat(tree.check()).isEmpty();
    }

    private void append(int leaves) {
        for (int leaf = 0; leaf < leaves; leaf++) {
            tree.insert(leaf, leaf, 0);
            tree.cutBehind(leaf);
        }
    }

    @Test
    void aSegmentEndsWhereTheSubjectChangesAndAFullOneWhereItHangsTogetherLeast() {
        tree = new TimeTree(8, 10, CALENDAR, continuity);
        seams.putAll(Map.of(3, -1.0, 8, 0.5));
        append(13);
        assertThat(draw(tree.session(0))).isEqualTo("((0 1 2) (3 4 5 6 7) (8 9 10 11 12))");

        tree.remove(4);
        assertThat(draw(tree.session(0))).isEqualTo("((0 1 2) (3 5 6 7) (8 9 10 11 12))");
    }

    @Test
    void aPauseEndsASegmentOfANamedSession() {
        tree = new TimeTree(8, 10, CALENDAR, continuity);
        for (int leaf = 0; leaf < 5; leaf++) {
            tree.insert(leaf, leaf < 3 ? leaf : 50, 0);
            tree.cutBehind(leaf);
        }
        assertThat(draw(tree.session(0))).isEqualTo("((0 1 2) (3 4))");
    }

    @Test
    void appendingLeavesFinishedSegmentsAsTheyWere() {
        append(5);
        int segment = tree.parent(2);
        long lineage = tree.lineage(segment);
        tree.insert(5, 5, 0);
        int finished = tree.parent(0);
        long before = tree.lineage(finished);
        for (int leaf = 6; leaf < 40; leaf++) {
            tree.insert(leaf, leaf, 0);
        }
        assertThat(tree.lineage(segment)).as("it has handed leaf 4 on").isNotEqualTo(lineage);
        assertThat(tree.lineage(finished)).isEqualTo(before);
    }

    @Test
    void sessionsHangUnderTheirDaysWeeksMonthsAndYearsInAnyOrderOfArrival() {
        long[] times = {2_700, 100, 950, 0, 350, 50};
        for (int leaf = 0; leaf < times.length; leaf++) {
            tree.insert(leaf, times[leaf], leaf);
        }
        assertThat(draw(ROOT)).isEqualTo("((((((3) (5)) ((1))) (((4)))) ((((2))))) (((((0))))))");
        assertThat(boxed(tree.period(TimeLevel.MONTH, 899))).containsExactly(3, 5, 1, 4);
        assertThat(tree.depth()).isEqualTo(6);

        tree.remove(4);
        assertThat(tree.period(TimeLevel.WEEK, 350)).isEqualTo(NONE);

        tree.calendar((level, time) -> CALENDAR.period(level, time + 60));
        assertThat(boxed(tree.period(TimeLevel.DAY, 50))).containsExactly(5, 1);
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
        assertThat(draw(tree.period(TimeLevel.DAY, 0))).isEqualTo("((0 1) (2))");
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
        assertThat(draw(tree.namedSession(7))).isEqualTo("(0 2)");
        assertThat(draw(tree.session(1))).isEqualTo("(1 3)");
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
        assertThat(tree.depth()).isLessThanOrEqualTo(17);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void randomChangesKeepOrderAndLineageAndSurviveSaving(int seed) throws IOException {
        Random random = new Random(seed);
        tree = new TimeTree(2 + seed, 10, CALENDAR, continuity);
        Map<Integer, Long> times = new HashMap<>();
        List<Integer> present = new ArrayList<>();
        for (int leaf = 0; leaf < 400; leaf++) {
            Map<List<Long>, Set<Integer>> before = leavesByLineage();
            if (!present.isEmpty() && random.nextInt(leaf < 250 ? 4 : 1) == 0) {
                tree.remove(present.remove(random.nextInt(present.size())));
            } else {
                times.put(leaf, (long) random.nextInt(1500));
                tree.insert(leaf, times.get(leaf), random.nextInt(5) - 2);
                seams.put(leaf, random.nextGaussian());
                tree.cutBehind(leaf);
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

    private TimeTree load(byte[] bytes) throws IOException {
        return TimeTree.readFrom(new DataInputStream(new ByteArrayInputStream(bytes)), CALENDAR, continuity);
    }

    private String draw(int node) {
        return node >= 0
                ? Integer.toString(node)
                : Arrays.stream(tree.children(node)).mapToObj(this::draw).collect(Collectors.joining(" ", "(", ")"));
    }
}
