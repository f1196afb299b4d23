package dev.larch.bench.speed.engine;

import dev.larch.bench.speed.index.Timing;
import java.util.ArrayList;
import java.util.List;

/** The time from opening a store to its first answer: after a clean close, and from the journal alone. */
public record Opening(Timing clean, Timing rebuild) {
    private static final int CLEAN_OPENS = 3;

    /** Takes a shut shelf. */
    static Opening measure(Shelf shelf) {
        List<Double> clean = new ArrayList<>();
        for (int i = 0; i < CLEAN_OPENS; i++) {
            clean.add(micros(shelf));
            shelf.shut();
        }
        shelf.discardMaps();
        return new Opening(Timing.of(clean), Timing.of(List.of(micros(shelf))));
    }

    private static double micros(Shelf shelf) {
        System.gc();
        long start = System.nanoTime();
        shelf.reopen();
        return (System.nanoTime() - start) / 1e3;
    }
}
