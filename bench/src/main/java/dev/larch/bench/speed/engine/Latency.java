package dev.larch.bench.speed.engine;

import java.util.Arrays;

/** The distribution of single calls' times, in microseconds. */
public record Latency(double median, double p99, double p999, double max, int calls) {
    static Latency of(long[] nanos) {
        long[] sorted = nanos.length == 0 ? new long[1] : nanos.clone();
        Arrays.sort(sorted);
        return new Latency(at(sorted, 0.5), at(sorted, 0.99), at(sorted, 0.999), at(sorted, 1), nanos.length);
    }

    private static double at(long[] sorted, double share) {
        return sorted[(int) Math.ceil(share * sorted.length) - 1] / 1e3;
    }
}
