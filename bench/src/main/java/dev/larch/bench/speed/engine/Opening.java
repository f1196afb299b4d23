package dev.larch.bench.speed.engine;

import dev.larch.bench.speed.index.Timing;
import java.util.ArrayList;
import java.util.List;

/** The time from opening a store to its first answer: after a clean close, and from the journal alone. */
public record Opening(Timing clean, Timing rebuild) {
    private static final int CLEAN_OPENS = 3;

    /** Takes a shut store, and returns the time of a clean open. It leaves the store open. */
    static Timing clean(SampleStore store) {
        List<Double> clean = new ArrayList<>();
        clean.add(micros(store));
        while (clean.size() < CLEAN_OPENS) {
            store.shut();
            clean.add(micros(store));
        }
        return Timing.of(clean);
    }

    /** Takes an open store. */
    static Timing rebuild(SampleStore store) {
        store.shut();
        store.discardMaps();
        return Timing.of(List.of(micros(store)));
    }

    private static double micros(SampleStore store) {
        System.gc();
        long start = System.nanoTime();
        store.reopen();
        return (System.nanoTime() - start) / 1e3;
    }
}
