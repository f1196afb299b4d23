package dev.larch.bench.speed.index;

import java.util.List;

/** Repeated measurements of one thing, in microseconds. */
public record Timing(double median, double min, double max, int runs) {
    public static Timing of(List<Double> micros) {
        List<Double> sorted = micros.stream().sorted().toList();
        int runs = sorted.size();
        double median = (sorted.get((runs - 1) / 2) + sorted.get(runs / 2)) / 2;
        return new Timing(median, sorted.get(0), sorted.get(runs - 1), runs);
    }

    /** Half the range, as a percentage of the median. */
    public double errorPercent() {
        return 50 * (max - min) / median;
    }
}
