package dev.larch.bench.speed.engine;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.larch.bench.speed.sample.Sample;
import dev.larch.bench.speed.sample.Split;
import java.io.File;
import java.io.IOException;

/** Synthetic memories that were stored, recalled from, closed and opened again in a JVM with a small heap. */
public record Capacity(long maxHeapBytes, double importSeconds, double openSeconds, AtRest atRest) {
    private static final int WARM_UP_RECALLS = 5000;

    /** Measures in this JVM. Arguments: the result file, the size, the dimensions. */
    public static void main(String[] args) throws IOException {
        Split split = Split.open(Sample.SYNTHETIC, Integer.parseInt(args[1]), Integer.parseInt(args[2]));
        try (SampleStore store = new SampleStore(split, true)) {
            long start = System.nanoTime();
            store.fillTo(split.size());
            double importSeconds = (System.nanoTime() - start) / 1e9;
            AtRest atRest = AtRest.measure(store, split, WARM_UP_RECALLS, 1);
            start = System.nanoTime();
            store.reopen();
            double openSeconds = (System.nanoTime() - start) / 1e9;
            Capacity capacity = new Capacity(Runtime.getRuntime().maxMemory(), importSeconds, openSeconds, atRest);
            new ObjectMapper().writeValue(new File(args[0]), capacity);
        }
    }
}
