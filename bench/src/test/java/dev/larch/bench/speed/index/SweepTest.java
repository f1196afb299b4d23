package dev.larch.bench.speed.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.bench.speed.index.IndexResult.Curve;
import dev.larch.bench.speed.sample.Sample;
import dev.larch.bench.speed.sample.Split;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SweepTest {
    private final Workload workload = Workloads.of(Split.of(Sample.open(Sample.SYNTHETIC, 220, 16), 200));

    @Test
    void recallCountsEachRightAnswerOnce() {
        int[] nearest = nearest(workload.queries()[0]);

        assertThat(workload.recall(0, nearest)).isEqualTo(1);
        assertThat(workload.recall(0, Arrays.copyOfRange(nearest, 3, 13))).isEqualTo(0.7);
        assertThat(workload.recall(0, new int[] {nearest[0], nearest[0]})).isEqualTo(0.1);
    }

    @Test
    void aSearchIsTimedAtTheLeastEffortThatReachesTheTarget() throws IOException {
        Curve curve = sweep((query, k, effort) -> Arrays.copyOf(nearest(query), effort >= 23 ? 10 : 9));

        assertThat(curve.atTarget().effort()).isEqualTo(23);
        assertThat(curve.atHighTarget().effort()).isEqualTo(23);
    }

    @Test
    void aSearchThatNeverReachesTheTargetHasNoTime() throws IOException {
        assertThat(sweep((query, k, effort) -> Arrays.copyOf(nearest(query), 9)).atTarget())
                .isNull();
    }

    private Curve sweep(Index.Searcher searcher) throws IOException {
        return new Sweep(workload, () -> 0, searcher).run("test", 1);
    }

    private int[] nearest(float[] query) {
        double[] cosines = Arrays.stream(workload.vectors())
                .mapToDouble(vector -> IntStream.range(0, 16)
                        .mapToDouble(i -> vector[i] * query[i])
                        .sum())
                .toArray();
        return IntStream.range(0, cosines.length)
                .boxed()
                .sorted(Comparator.comparingDouble(id -> -cosines[id]))
                .mapToInt(id -> id)
                .toArray();
    }
}
