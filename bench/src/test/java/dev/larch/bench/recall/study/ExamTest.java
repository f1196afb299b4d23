package dev.larch.bench.recall.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.larch.bench.data.Corpus;
import dev.larch.bench.data.Dataset;
import dev.larch.bench.data.Dataset.Goal;
import dev.larch.bench.data.Item;
import dev.larch.bench.data.Question;
import dev.larch.bench.recall.method.Found;
import dev.larch.bench.recall.method.Retrieved;
import dev.larch.bench.recall.method.Retriever;
import dev.larch.bench.recall.report.Interval;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExamTest {
    private static final Item A = Item.fact("a", "x".repeat(400));
    private static final Item B = Item.fact("b", "x".repeat(100));
    private static final Item OTHER = Item.fact("other", "x".repeat(400));
    private static final Corpus CORPUS =
            new Corpus("c", List.of(A, B, OTHER), List.of(new Question("q", List.of("a", "b"), "all", null, null)));

    @Test
    void scoresMatchACaseWorkedOnPaper() {
        Retriever retriever = returning(Found.of(OTHER), Found.of(A), Found.of(B));

        Outcome share = mark(Goal.SHARE, retriever);

        assertThat(share.measure(Outcome.SCORE)).isEqualTo(50);
        // (1 / log2 3) / (1 + 1 / log2 3)
        assertThat(share.measure(Outcome.NDCG)).isCloseTo(38.685, within(0.001));
        assertThat(share.measures()).containsEntry("@1", 0.0).containsEntry("@5", 100.0);
        // 100 tokens of the wrong memory fit, the next 100 do not, and the last 25 do.
        assertThat(share.measures()).containsEntry("128 tokens", 50.0).containsEntry("256 tokens", 100.0);
        assertThat(mark(Goal.ALL, retriever).measure(Outcome.SCORE)).isZero();
        assertThat(mark(Goal.ANY, retriever).measure(Outcome.SCORE)).isEqualTo(100);
    }

    @Test
    void theCeilingKnowsThatOnePlaceCannotHoldTwoFacts() {
        assertThat(exam(Goal.SHARE).ceiling().get(0).measures())
                .containsEntry("@1", 50.0)
                .containsEntry(Outcome.SCORE, 100.0);
    }

    @Test
    void aMissIsBlamedOnTheFirstStageThatLostAFact() {
        Retriever summarizing = returning(Found.of(A), new Found("b", true, "a summary", "b"::equals));
        Retriever forgetful = new Retriever() {
            @Override
            public Retrieved retrieve(String query, Instant asked, int k) {
                return new Retrieved(List.of(), 0, 0);
            }

            @Override
            public boolean holds(Item item) {
                return item.equals(A);
            }
        };

        assertThat(mark(Goal.ALL, forgetful).miss()).isEqualTo(Outcome.Miss.STORAGE);
        assertThat(mark(Goal.ALL, summarizing).miss()).isEqualTo(Outcome.Miss.SUMMARY);
        assertThat(mark(Goal.ALL, summarizing).measure(Outcome.SCORE)).isZero();
        assertThat(mark(Goal.ALL, returning(Found.of(A))).miss()).isEqualTo(Outcome.Miss.RETRIEVAL);
        assertThat(mark(Goal.ALL, returning(Found.of(B), Found.of(A))).miss()).isEqualTo(Outcome.Miss.NONE);
    }

    @Test
    void overlapCountsARepeatedWordOnlyAsOftenAsTheReferenceHasIt() {
        assertThat(Scores.overlap(List.of("bee", "bee", "hive"), List.of("bee", "wax")))
                .isEqualTo(40);
    }

    @Test
    void intervalsAgreeWithTheNormalApproximationAndPairingRemovesSharedNoise() {
        double[] coin = IntStream.range(0, 400).mapToDouble(i -> i % 2 * 100).toArray();
        double[] better = IntStream.range(0, 400).mapToDouble(i -> coin[i] + 1).toArray();

        Interval mean = new Bootstrap(1).mean(coin);

        assertThat(mean.low()).isCloseTo(50 - 1.96 * 2.5, within(0.5));
        assertThat(mean.high()).isCloseTo(50 + 1.96 * 2.5, within(0.5));
        assertThat(new Bootstrap(1).difference(better, coin)).isEqualTo(new Interval(1, 1, 1));
    }

    private static Retriever returning(Found... hits) {
        return (query, asked, k) -> new Retrieved(List.of(hits), 0, 0);
    }

    private static Outcome mark(Goal goal, Retriever retriever) {
        return exam(goal).ask(retriever, CORPUS.questions()).get(0);
    }

    private static Exam exam(Goal goal) {
        return new Exam(new Dataset("d", goal, 2, List.of(CORPUS)), CORPUS, true);
    }
}
