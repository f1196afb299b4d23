package dev.larch.internal.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.larch.internal.tree.time.TimeLevel;
import dev.larch.internal.tree.time.TimeTree;
import dev.larch.internal.tree.topic.TopicRule;
import dev.larch.internal.tree.topic.TopicTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class OutlineTest {
    private static final int DIMENSIONS = 16;

    private final Random random = new Random(1);
    private final List<Integer> live = new ArrayList<>();
    private final Trees original = new Trees();
    private final Map<Integer, int[]> topicRows = new HashMap<>();
    private final Map<Integer, int[]> timeRows = new HashMap<>();
    private int next;

    private static final class Trees {
        final TopicTree topics = new TopicTree(DIMENSIONS, TopicRule.BALANCED, OutlineTest::vector);
        final TimeTree timeline = new TimeTree(4, 30, Trees::period, leaf -> leaf % 5 - 1);

        static int period(TimeLevel level, long time) {
            int days = Map.of(TimeLevel.DAY, 1, TimeLevel.WEEK, 7, TimeLevel.MONTH, 28, TimeLevel.YEAR, 336)
                    .get(level);
            return (int) (time / 50 / days);
        }

        void add(int leaf) {
            Random random = new Random(leaf);
            timeline.insert(leaf, 10L * leaf + random.nextInt(300), random.nextBoolean() ? -1 : leaf / 40);
            topics.insert(leaf, vector(leaf));
            timeline.cutBehind(leaf);
        }

        void remove(int leaf) {
            topics.remove(leaf);
            timeline.remove(leaf);
        }

        Map<String, String> all() {
            Map<String, String> all = new TreeMap<>();
            topics.outline().outline((key, row) -> all.put("topic " + key, Arrays.toString(row)) == null);
            timeline.outline().outline((key, row) -> all.put("time " + key, Arrays.toString(row)) == null);
            for (int node : topics.innerNodes()) {
                all.put("centroid " + node, Arrays.toString(topics.centroid(node)));
            }
            assertThat(topics.check()).isEmpty();
            assertThat(timeline.check()).isEmpty();
            return all;
        }
    }

    @Test
    void treesThatNeverSawTheRemovedLeavesTakeOverAnOutlineAndGrowAlike() {
        for (int round = 0; round < 40; round++) {
            churn(30, original);
            noteChanges();
        }
        Trees copy = new Trees();
        live.forEach(copy::add);
        assertThat(copy.all()).isNotEqualTo(original.all());

        copy.topics.outline().arrange(topicRows::get);
        copy.timeline.outline().arrange(timeRows::get);
        assertThat(copy.all()).isEqualTo(original.all());
        churn(1200, original, copy);
        assertThat(copy.all()).isEqualTo(original.all());
    }

    @Test
    void aRemovalChangesOnlyTheRowsAboveIt() {
        churn(1500, original);
        assertThat(noteChanges()).isGreaterThan(300);
        original.remove(live.get(100));
        assertThat(noteChanges()).isBetween(4, 20);
        assertThat(noteChanges()).isZero();
    }

    @Test
    void anOutlineOverOtherLeavesIsRefused() {
        churn(100, original);
        noteChanges();
        original.remove(live.get(0));
        original.add(next);
        Map<String, String> before = original.all();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> original.topics.outline().arrange(topicRows::get));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> original.timeline.outline().arrange(timeRows::get));
        assertThat(original.all()).isEqualTo(before);
    }

    private void churn(int steps, Trees... all) {
        for (int step = 0; step < steps; step++) {
            if (live.size() > 10 && random.nextInt(4) == 0) {
                int leaf = live.remove(random.nextInt(live.size()));
                Arrays.stream(all).forEach(trees -> trees.remove(leaf));
            } else {
                Arrays.stream(all).forEach(trees -> trees.add(next));
                live.add(next++);
            }
        }
    }

    /** Goes down only where a row has changed, and returns how many have. */
    private int noteChanges() {
        List<Integer> changed = new ArrayList<>();
        original.topics
                .outline()
                .outline((key, row) -> !Arrays.equals(topicRows.put(key, row), row) && changed.add(key));
        original.timeline
                .outline()
                .outline((key, row) -> !Arrays.equals(timeRows.put(key, row), row) && changed.add(key));
        return changed.size();
    }

    private static float[] vector(int leaf) {
        Random random = new Random(31L * leaf);
        float[] vector = new float[DIMENSIONS];
        for (int i = 0; i < DIMENSIONS; i++) {
            vector[i] = (i % 8 == leaf % 8 ? 1 : random.nextBoolean() ? 1 : -1) * 0.25f;
        }
        return vector;
    }
}
