package dev.larch.internal.tree.topic;

import static dev.larch.internal.tree.Hierarchy.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.tree.Hierarchy;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Turns whose vectors hold more of their speaker than of their subject. */
class SubjectsTest {
    private static final int DIMENSIONS = 64;
    private static final int SUBJECTS = 6;
    private static final int SMALL_TALK = -1;
    private static final TopicRule RULE = new TopicRule(true, 0.4, 0.5);

    /** An answer's vector has nothing of its subject. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Turn(int speaker, int subject, boolean answer, float[] vector) {}

    private static final class Chat implements Conversation {
        final List<Turn> turns = new ArrayList<>();
        TopicTree tree = new TopicTree(DIMENSIONS, RULE, this::vector, this);
        boolean knowsAreas;

        float[] vector(int leaf) {
            return turns.get(leaf).vector();
        }

        Chat add(List<Turn> more) {
            for (Turn turn : more) {
                turns.add(turn);
                tree.insert(turns.size() - 1, turn.vector());
            }
            assertThat(tree.check()).isEmpty();
            return this;
        }

        @Override
        public boolean isTurn(int leaf) {
            return true;
        }

        @Override
        public String speaker(int leaf) {
            return "speaker " + turns.get(leaf).speaker();
        }

        @Override
        public int previous(int leaf) {
            return turns.get(leaf).answer() ? leaf - 1 : Hierarchy.NONE;
        }

        @Override
        public int next(int leaf) {
            return leaf + 1 < turns.size() && turns.get(leaf + 1).answer() ? leaf + 1 : Hierarchy.NONE;
        }

        @Override
        public double substance(int leaf) {
            return turns.get(leaf).answer() ? 0.15 : 1;
        }

        @Override
        public double bond(int previous, int leaf) {
            return 0.8;
        }

        @Override
        public float[] areas(int leaf) {
            float[] areas = new float[SUBJECTS];
            if (knowsAreas) {
                areas[turns.get(leaf).subject()] = 1;
            }
            return areas;
        }

        @Override
        public boolean isSmallTalk(int leaf) {
            return turns.get(leaf).subject() == SMALL_TALK;
        }

        int topic(int leaf) {
            int node = leaf;
            while (tree.parent(node) != ROOT) {
                node = tree.parent(node);
            }
            return node;
        }

        /** The share of turns that are in their subject's main topic, which must be no other subject's. */
        double together() {
            Map<Integer, Map<Integer, Long>> topics = IntStream.range(0, turns.size())
                    .boxed()
                    .collect(Collectors.groupingBy(
                            leaf -> turns.get(leaf).subject(),
                            Collectors.groupingBy(this::topic, Collectors.counting())));
            Map<Integer, Long> main = topics.values().stream()
                    .map(its -> Collections.max(its.entrySet(), Map.Entry.comparingByValue()))
                    .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Math::max));
            return (double) main.values().stream().mapToLong(count -> count).sum() / turns.size();
        }

        byte[] bytes() throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            tree.writeTo(new DataOutputStream(bytes));
            return bytes.toByteArray();
        }
    }

    private static Turn turn(int subject, double strength, boolean answer, Random random) {
        double[] raw = random.doubles(DIMENSIONS, -0.2, 0.2).toArray();
        int speaker = random.nextInt(2);
        raw[speaker] += 2;
        raw[2 + Math.floorMod(subject, SUBJECTS + 1)] += strength;
        return new Turn(speaker, subject, answer, Inputs.unit(raw));
    }

    private static List<Turn> statements(int count, double strength, long seed) {
        Random random = new Random(seed);
        return IntStream.range(0, count)
                .mapToObj(i -> turn(random.nextInt(SUBJECTS), strength, false, random))
                .collect(Collectors.toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 400, 1500})
    void theFirstLevelFollowsSubjectsAndNotSpeakers(int size) {
        assertThat(new Chat().add(statements(size, 1, size)).together()).isGreaterThan(0.9);
    }

    @Test
    void subjectsComeTogetherWhetherTheyArriveOneByOneOrOneSpeakerAfterTheOther() {
        List<Turn> turns = statements(300, 1, 1);

        turns.sort((a, b) -> a.subject() - b.subject());
        assertThat(new Chat().add(turns).together()).isGreaterThan(0.85);
        Collections.shuffle(turns, new Random(1));
        turns.sort((a, b) -> a.speaker() - b.speaker());
        assertThat(new Chat().add(turns).together()).isGreaterThan(0.85);
    }

    @Test
    void anAnswerHasTheSubjectOfItsQuestion() {
        Random random = new Random(2);
        List<Turn> turns = new ArrayList<>();
        for (Turn question : statements(120, 1, 2)) {
            turns.add(question);
            turns.add(turn(question.subject(), 0, true, random));
        }

        assertThat(new Chat().add(turns).together()).isGreaterThan(0.9);
    }

    @Test
    void smallTalkGathersInOnePlaceWhateverItsVectors() {
        List<Turn> turns = statements(200, 1, 3);
        int[] idle = IntStream.range(0, 25).map(i -> 8 * i + 3).toArray();
        for (int at : idle) {
            turns.set(at, new Turn(0, SMALL_TALK, false, turns.get(at).vector()));
        }

        Chat chat = new Chat().add(turns);

        assertThat(Arrays.stream(idle).map(chat::topic).distinct()).hasSize(1);
        assertThat(chat.tree.size(chat.topic(idle[0]))).isLessThan(idle.length + 5);
    }

    @Test
    void areasJoinWhatTheVectorsCannot() {
        List<Turn> turns = statements(TopicTree.lastRootRegroup(150), 0.1, 4);
        Chat told = new Chat();
        told.knowsAreas = true;

        assertThat(new Chat().add(turns).together()).isLessThan(0.5);
        assertThat(told.add(turns).together()).isGreaterThan(0.9);
    }

    @Test
    void aRestoredTreeGrowsLikeOneThatWasNeverSavedAlsoAfterRemovals() throws IOException {
        List<Turn> turns = statements(700, 1, 5);
        Chat kept = new Chat().add(turns.subList(0, 300));
        Chat restored = new Chat().add(turns.subList(0, 300));
        for (int leaf = 0; leaf < 300; leaf += 7) {
            kept.tree.remove(leaf);
            restored.tree.remove(leaf);
        }

        restored.tree = TopicTree.readFrom(
                new DataInputStream(new ByteArrayInputStream(restored.bytes())), restored::vector, restored);

        assertThat(restored.add(turns.subList(300, 700)).bytes())
                .isEqualTo(kept.add(turns.subList(300, 700)).bytes());
    }
}
