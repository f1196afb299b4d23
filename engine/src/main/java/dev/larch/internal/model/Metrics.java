package dev.larch.internal.model;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/** Counts and times operations. */
public final class Metrics {
    /** What is counted. */
    public enum Operation {
        REMEMBER,
        RECALL,
        FORGET,
        EMBED,
        SUMMARIZE,
        JUDGE,
        TAG,
        PROFILE,
        RERANK
    }

    private record Totals(LongAdder count, LongAdder nanos, LongAdder failures) {}

    private final Map<Operation, Totals> totals = new EnumMap<>(Operation.class);

    public Metrics() {
        for (Operation operation : Operation.values()) {
            totals.put(operation, new Totals(new LongAdder(), new LongAdder(), new LongAdder()));
        }
    }

    public <T> T measure(Operation operation, Supplier<T> work) {
        Totals sums = Objects.requireNonNull(totals.get(operation));
        long start = System.nanoTime();
        try {
            return work.get();
        } catch (RuntimeException e) {
            sums.failures().increment();
            throw e;
        } finally {
            sums.count().increment();
            sums.nanos().add(System.nanoTime() - start);
        }
    }

    public Map<String, Long> snapshot() {
        Map<String, Long> values = new TreeMap<>();
        totals.forEach((operation, sums) -> {
            String name = operation.name().toLowerCase(Locale.ROOT);
            values.put(name + ".count", sums.count().sum());
            values.put(name + ".nanos", sums.nanos().sum());
            values.put(name + ".failures", sums.failures().sum());
        });
        return Collections.unmodifiableMap(values);
    }
}
