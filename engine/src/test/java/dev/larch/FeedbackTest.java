package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.dialogue;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FeedbackTest {
    private static final String QUESTION = "Which guitar chord came up at the rehearsal?";

    @RegisterExtension
    final Harness harness = new Harness();

    private MemorySpace filled() {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(120));
        return space;
    }

    @ParameterizedTest
    @CsvSource({"LIKE,-1", "USED,-1", "COPIED,-1", "DISLIKE,1", "RETRIED,1"})
    void feedbackMovesAHitForItsQueryAndNotForAnUnrelatedOne(Feedback.Type type, int direction) {
        MemorySpace space = filled();
        Query question = Query.builder(QUESTION).k(120).build();
        String fifth = ids(space.recall(question)).get(4);
        List<String> unrelated = ids(space.recall("amplifier concert"));

        space.feedback(QUESTION, fifth, type);

        Recall after = space.recall(question);
        int place = ids(after).indexOf(fifth);
        assertThat(Integer.signum(place - 4)).isEqualTo(direction);
        assertThat(after.hits().get(place).signals()).containsKey(Signal.FEEDBACK);
        assertThat(ids(space.recall("amplifier concert"))).isEqualTo(unrelated);
    }

    @Test
    void aCorrectionReturnsForASimilarTaskThoughItSharesNoWordWithIt() {
        MemorySpace space = filled();
        Memory rule = space.correct(QUESTION, "Give tabs, never notation.");

        assertThat(rule.kind()).isEqualTo(Memory.Kind.PROCEDURAL);
        assertThat(ids(space.recall("Which guitar chord came up at the concert?")))
                .contains(rule.id());
        assertThat(ids(space.recall("sourdough starter"))).doesNotContain(rule.id());
    }

    @Test
    void aClearLeaderGoesLastOnOneDislikeAndOutOnTheSecond() {
        MemorySpace space = filled();
        space.remember(memory("answer", QUESTION).build());

        space.feedback(QUESTION, "answer", Feedback.Type.DISLIKE);
        assertThat(ids(space.recall(QUESTION))).hasSize(10).endsWith("answer");

        space.feedback(QUESTION, "answer", Feedback.Type.DISLIKE);
        assertThat(ids(space.recall(QUESTION))).doesNotContain("answer");
    }

    @Test
    void aRatingForOneSessionDoesNotReachAnother() {
        MemorySpace space = filled();
        String asked = "What did we say about the garden tomato, basil, compost, seedling and trellis in session ";
        space.feedback(asked + "1?", "t3", Feedback.Type.LIKE);

        assertThat(space.recall(asked + "2?").hits())
                .noneMatch(hit -> hit.signals().containsKey(Signal.FEEDBACK));
    }

    @Test
    void feedbackOnAnUnknownIdIsRefused() {
        assertThatThrownBy(() -> filled().feedback(QUESTION, "nobody", Feedback.Type.LIKE))
                .isInstanceOf(NoSuchElementException.class);
    }

    @Test
    void decayFollowsTheFormulaAndARecallChangesNothing() {
        MemorySpace space = harness.space(harness.builder().decay(Duration.ofDays(10)));
        space.remember(memory("a", "The heron nests by the weir.").build());
        Query query = Query.builder("The heron nests by the weir.")
                .mode(Query.Mode.COLLAPSED)
                .build();
        harness.clock.advance(Duration.ofDays(10));

        // t = 1 and g = 1: (1 − exp(−e^−1)) / (1 − e^−1).
        assertThat(space.recall(query).hits().get(0).score()).isCloseTo(0.4869, within(0.002));
        assertThat(space.recall(query).hits().get(0).score()).isCloseTo(0.4869, within(0.002));

        space.feedback("Something else entirely", "a", Feedback.Type.USED);
        harness.clock.advance(Duration.ofDays(10));

        // g = 1 + (1 − e^−1) / (1 + e^−1).
        assertThat(space.note("a").strength()).isCloseTo(1.4621, within(0.0001));
        assertThat(space.recall(query).hits().get(0).score()).isCloseTo(0.6269, within(0.002));
    }

    @Test
    void decayIsOffByDefaultAndSparesPinnedMemories() {
        for (boolean decay : List.of(false, true)) {
            MemorySpace space = harness.space(decay ? harness.builder().decay(Duration.ofDays(30)) : harness.builder());
            space.remember(
                    memory("old", "The heron nests by the weir.").time(day(1)).build());
            space.remember(memory("pinned", "A heron ate all of our fish.")
                    .time(day(1))
                    .pinned(true)
                    .build());

            assertThat(ids(space.recall("heron nests weir")))
                    .startsWith(decay ? "pinned" : "old")
                    .hasSize(2);
        }
    }
}
