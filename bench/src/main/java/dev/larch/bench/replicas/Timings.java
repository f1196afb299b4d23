package dev.larch.bench.replicas;

import java.util.ArrayList;
import java.util.List;

/** How long one kind of work took, each time that it ran. */
final class Timings {
    private final List<Long> nanos = new ArrayList<>();

    void time(Runnable work) {
        long start = System.nanoTime();
        work.run();
        nanos.add(System.nanoTime() - start);
    }

    double medianMillis() {
        return nanos.stream().sorted().toList().get(nanos.size() / 2) / 1e6;
    }

    double totalSeconds() {
        return nanos.stream().mapToLong(Long::longValue).sum() / 1e9;
    }
}
