package dev.larch.bench.recall.study;

import dev.larch.bench.recall.report.Interval;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Percentile intervals from resampling the questions. */
record Bootstrap(long seed) {
    private static final int RESAMPLES = 2_000;
    private static final int TAIL = RESAMPLES / 40;

    Interval mean(double[] values) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] means = new double[RESAMPLES];
        for (int sample = 0; sample < RESAMPLES; sample++) {
            double sum = 0;
            for (int drawn = 0; drawn < values.length; drawn++) {
                sum += values[random.nextInt(values.length)];
            }
            means[sample] = sum / values.length;
        }
        Arrays.sort(means);
        return new Interval(Arrays.stream(values).average().orElseThrow(), means[TAIL], means[RESAMPLES - 1 - TAIL]);
    }

    /** Of a minus b, which hold the same questions in the same order and are drawn in pairs. */
    Interval difference(double[] a, double[] b) {
        return mean(IntStream.range(0, a.length).mapToDouble(i -> a[i] - b[i]).toArray());
    }
}
