package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A space where the one who is asked about is never the one who knows, which the shipped weights cannot foresee. */
class LearningTest {
    private static final int RATED = 24;
    private static final String UNRATED = question(RATED);

    @RegisterExtension
    final Harness harness = new Harness();

    private static String question(int n) {
        return "What about Ada and thing%d place%d?".formatted(n, n);
    }

    private static MemorySpace taught(MemorySpace space, int queries) {
        space.rememberAll(IntStream.rangeClosed(0, RATED)
                .boxed()
                .flatMap(n -> Stream.of(
                        turn("own" + n, "Ada", "Saw thing%d there.".formatted(n)),
                        turn("right" + n, "Ben", "Fixed thing%d, and thing%d place%d.".formatted(n + 100, n, n + 100))))
                .toList());
        IntStream.range(0, queries).forEach(n -> space.feedback(question(n), "right" + n, Feedback.Type.LIKE));
        return space;
    }

    private static Memory turn(String id, String speaker, String text) {
        return memory(id, text).speaker(speaker).session(id).time(day(1)).build();
    }

    private static List<Double> learnedShares(Recall recall) {
        return recall.hits().stream()
                .map(hit -> hit.signals().getOrDefault(Signal.FEEDBACK, 0.0))
                .toList();
    }

    private static double lead(Recall recall) {
        return recall.hits().stream()
                .mapToDouble(hit -> hit.id().equals("right" + RATED)
                        ? hit.score()
                        : hit.id().equals("own" + RATED) ? -hit.score() : 0)
                .sum();
    }

    @Test
    void likesOnManyQueriesCarryOverToOneThatWasNotRated() {
        MemorySpace space = taught(harness.space(), RATED);
        Recall untaught = space.recall(
                Query.builder(UNRATED).without(Set.of(Signal.FEEDBACK)).build());

        assertThat(lead(untaught)).isNegative();
        assertThat(lead(space.recall(UNRATED))).isGreaterThan(lead(untaught) / 2);
        assertThat(ids(space.recall(UNRATED))).contains("right" + RATED, "own" + RATED);
    }

    @Test
    void aFewLikesTeachNothingHoweverOftenTheyAreRepeated() {
        MemorySpace space = taught(harness.space(), 15);
        IntStream.range(0, 20).forEach(n -> space.feedback(question(0), "right0", Feedback.Type.LIKE));

        assertThat(learnedShares(space.recall(UNRATED))).containsOnly(0.0);
    }

    @Test
    void forgettingTheRatedMemoryOrOverrulingTheLikeTakesItsLessonAway() {
        MemorySpace forgets = taught(harness.space(), 16);
        MemorySpace overrules = taught(harness.space(), 16);
        assertThat(learnedShares(forgets.recall(UNRATED))).anyMatch(share -> share != 0);
        assertThat(learnedShares(overrules.recall(UNRATED))).anyMatch(share -> share != 0);

        forgets.forget("right3");
        overrules.feedback(question(3), "right3", Feedback.Type.DISLIKE);

        assertThat(learnedShares(forgets.recall(UNRATED))).containsOnly(0.0);
        assertThat(learnedShares(overrules.recall(UNRATED))).containsOnly(0.0);
    }

    @Test
    void aRecallAsOfAnEarlierTimeKnowsNothingOfLaterLikes() {
        MemorySpace space = taught(harness.space(), RATED);
        Query earlier = Query.builder(UNRATED).asOf(day(2)).build();

        assertThat(learnedShares(space.recall(UNRATED))).anyMatch(share -> share != 0);
        assertThat(learnedShares(space.recall(earlier))).containsOnly(0.0);
    }

    @Test
    void whatWasLearnedIsTheSameAfterACompactionAndARestart(@TempDir Path directory) {
        List<Double> before;
        try (Larch larch = harness.builder().open(directory)) {
            MemorySpace space = taught(larch.space("ada"), RATED);
            space.forget("right0");
            before = learnedShares(space.recall(UNRATED));
            space.compact();
        }
        try (Larch larch = harness.builder().open(directory)) {
            assertThat(learnedShares(larch.space("ada").recall(UNRATED)))
                    .anyMatch(share -> share != 0)
                    .isEqualTo(before);
        }
    }
}
