package dev.larch.bench.speed.index;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.larch.bench.speed.index.IndexResult.Curve;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Measures one contender in this JVM. Arguments: the result file, the contender, the passes, the workload files. */
public final class IndexTrial {
    /** The exit status when the contender's vector kernel is not active. */
    public static final int WRONG_KERNEL = 3;

    private static final long WARM_UP_NANOS = 1_000_000_000;

    /** A build is repeated, to show its error, unless the builds so far took this long. */
    private static final long REPEAT_NANOS = 4_000_000_000L;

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
        trial.warmUp(smallest);
        List<IndexResult> results = new ArrayList<>();
        for (int i = 3; i < args.length; i++) {
            results.add(trial.measure(Workload.read(Path.of(args[i]))));
        }
        new ObjectMapper().writeValue(new File(args[0]), results);
    }

    private void warmUp(Workload workload) throws IOException {
        long end = System.nanoTime() + passes * WARM_UP_NANOS;
        do {
            try (Index index = contender.create(workload.vectors())) {
                add(index, 0, workload.vectors().length);
                for (Index.Searcher searcher : index.seal().values()) {
                    for (float[] query : workload.queries()) {
                        searcher.search(query, Workload.K, 2 * Workload.K);
                    }
                }
            }
        } while (System.nanoTime() < end);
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
                            contender, size, jvm, index.kernel(), Timing.of(micros), comparisons, curves);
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

    private static void add(Index index, int from, int to) throws IOException {
        for (int id = from; id < to; id++) {
            index.add(id);
        }
    }
}
