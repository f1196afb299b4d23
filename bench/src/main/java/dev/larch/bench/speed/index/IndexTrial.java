package dev.larch.bench.speed.index;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.larch.bench.speed.index.IndexResult.Curve;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Measures one contender in this JVM. Arguments: the result file, the contender, the passes, the workload files. */
public final class IndexTrial {
    /** The exit status when the contender's vector kernel is not active. */
    public static final int WRONG_KERNEL = 3;

    private static final long WARM_UP_NANOS = 1_000_000_000;
    private static final int WARM_UP_SIZE = 6_000;
    private static final int WARM_UP_ROUNDS = 5;

    /** A build is repeated, to show its error, unless the builds so far took this long. */
    private static final long REPEAT_NANOS = 4_000_000_000L;

    /** Passes for each one that is timed, as many as the engine's recall gets. */
    private static final int HYBRID_WARM_UPS = 5;

    private final Contender contender;
    private final int passes;

    /** Takes how often to repeat a timing; warm-up and the time allowed for builds grow with it. */
    public IndexTrial(Contender contender, int passes) {
        this.contender = contender;
        this.passes = passes;
    }

    public static void main(String[] args) throws IOException {
        // The peers announce their kernels at length; the report names them.
        Logger.getLogger("").setLevel(Level.SEVERE);
        IndexTrial trial = new IndexTrial(Contender.valueOf(args[1]), Integer.parseInt(args[2]));
        Workload smallest = Workload.read(Path.of(args[3]));
        try (Index index = trial.contender.create(smallest.vectors())) {
            index.kernel();
        } catch (IllegalStateException e) {
            System.err.println(e.getMessage());
            System.exit(e.getCause() == null ? WRONG_KERNEL : 1);
        }
        trial.warmUp(smallest, Workload.read(Path.of(args[args.length - 1])));
        List<IndexResult> results = new ArrayList<>();
        for (int i = trial.contender.isVariant() ? args.length - 1 : 3; i < args.length; i++) {
            results.add(trial.measure(Workload.read(Path.of(args[i]))));
        }
        new ObjectMapper().writeValue(new File(args[0]), results);
    }

    /** An index may take other paths once it has grown, so the start of the largest workload is built too. */
    private void warmUp(Workload smallest, Workload largest) throws IOException {
        long end = System.nanoTime() + passes * WARM_UP_NANOS;
        warmUp(Arrays.copyOf(largest.vectors(), Math.min(WARM_UP_SIZE, largest.vectors().length)), largest.queries());
        do {
            warmUp(smallest.vectors(), smallest.queries());
        } while (System.nanoTime() < end);
    }

    private void warmUp(float[][] vectors, float[][] queries) throws IOException {
        try (Index index = contender.create(vectors)) {
            add(index, 0, vectors.length);
            for (Index.Searcher searcher : index.seal().values()) {
                long end = System.nanoTime() + WARM_UP_NANOS / 2;
                for (int i = 0; i < WARM_UP_ROUNDS * queries.length && System.nanoTime() < end; i++) {
                    searcher.search(queries[i % queries.length], Workload.K, Workload.K + i % (2 * Workload.K));
                }
            }
        }
    }

    public IndexResult measure(Workload workload) throws IOException {
        int size = workload.vectors().length;
        List<Double> micros = new ArrayList<>();
        long end = System.nanoTime() + passes * REPEAT_NANOS;
        while (true) {
            System.gc();
            try (Index index = contender.create(workload.vectors())) {
                long start = System.nanoTime();
                add(index, 0, size / 2);
                long earlier = index.comparisons();
                add(index, size / 2, size);
                micros.add((System.nanoTime() - start) / 1e3 / size);
                if (micros.size() == Math.min(3, passes) || System.nanoTime() > end) {
                    double comparisons = (index.comparisons() - earlier) / (double) (size - size / 2);
                    String jvm = Runtime.version().toString();
                    List<Curve> curves = sweep(workload, index);
                    return new IndexResult(
                            contender,
                            size,
                            jvm,
                            index.kernel(),
                            Timing.of(micros),
                            comparisons,
                            curves,
                            hybrid(workload, index, curves.get(0)));
                }
            }
        }
    }

    private List<Curve> sweep(Workload workload, Index index) throws IOException {
        List<Curve> curves = new ArrayList<>();
        for (Map.Entry<String, Index.Searcher> searcher : index.seal().entrySet()) {
            curves.add(new Sweep(workload, index::comparisons, searcher.getValue()).run(searcher.getKey(), passes));
        }
        return curves;
    }

    /** The median query's time, once for each pass. The vector's search has the effort that reaches the target recall. */
    private @Nullable Timing hybrid(Workload workload, Index index, Curve curve) throws IOException {
        Index.HybridSearcher searcher = contender == Contender.LUCENE
                ? index.withTexts(workload.texts()).orElse(null)
                : null;
        if (searcher == null || curve.atTarget() == null) {
            return null;
        }
        int effort = curve.atTarget().effort();
        List<Double> medians = new ArrayList<>();
        for (int pass = 0; pass < (HYBRID_WARM_UPS + 1) * passes; pass++) {
            List<Double> micros = new ArrayList<>();
            for (int q = 0; q < workload.queries().length; q++) {
                long start = System.nanoTime();
                List<String> found = searcher.search(workload.queryText(q), workload.queries()[q], Workload.K, effort);
                micros.add((System.nanoTime() - start) / 1e3);
                if (found.size() != Workload.K) {
                    throw new IllegalStateException(
                            "A hybrid query of " + contender.label() + " found " + found.size() + " texts");
                }
            }
            medians.add(Timing.of(micros).median());
        }
        return Timing.of(medians.subList(HYBRID_WARM_UPS * passes, medians.size()));
    }

    private static void add(Index index, int from, int to) throws IOException {
        for (int id = from; id < to; id++) {
            index.add(id);
        }
    }
}
