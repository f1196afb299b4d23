package dev.larch.bench.recall.method;

import java.util.Comparator;
import java.util.stream.IntStream;

/** Picks the places of the highest scores. Ties go to the earlier place. */
final class Best {
    private Best() {}

    static IntStream of(double[] scores, int count) {
        return IntStream.range(0, scores.length)
                .boxed()
                .sorted(Comparator.comparingDouble(place -> -scores[place]))
                .limit(count)
                .mapToInt(Integer::intValue);
    }
}
