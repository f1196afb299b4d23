package dev.larch.bench.recall.method;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MixturesTest {
    @Test
    void bicFindsHowManyGroupsWerePlanted() {
        for (int groups : List.of(1, 3, 5)) {
            List<List<Integer>> clusters = Mixtures.cluster(planted(groups, 0.05), 1);

            assertThat(clusters).hasSize(groups);
            clusters.forEach(
                    cluster -> assertThat(cluster).hasSize(40).allMatch(place -> place / 40 == cluster.get(0) / 40));
        }
    }

    @Test
    void identicalVectorsLoseNoPointAndCanStillBeHalved() {
        assertThat(Mixtures.cluster(planted(1, 0), 1).get(0)).hasSize(40);
        assertThat(Mixtures.cluster(planted(2, 0), 1).stream()
                        .flatMap(List::stream)
                        .distinct())
                .hasSize(80);
        assertThat(Mixtures.divide(planted(1, 0), 1)).extracting(List::size).containsExactly(20, 20);
    }

    private static double[][] planted(int groups, double noise) {
        Random random = new Random(3);
        return IntStream.range(0, groups * 40)
                .mapToObj(i -> IntStream.range(0, 24)
                        .mapToDouble(d -> (d == i / 40 ? 1 : 0) + noise * random.nextGaussian())
                        .toArray())
                .toArray(double[][]::new);
    }
}
