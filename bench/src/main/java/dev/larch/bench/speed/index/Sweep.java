package dev.larch.bench.speed.index;

import dev.larch.bench.speed.index.IndexResult.Curve;
import dev.larch.bench.speed.index.IndexResult.Point;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Sweeps a searcher's effort, and times it closely at the least effort that reaches each target recall. */
public final class Sweep {
    public static final double TARGET_RECALL = 0.95;
    public static final double HIGH_RECALL = 0.99;

    private static final int[] EFFORTS = {10, 14, 20, 28, 40, 56, 80, 112, 160, 224, 320, 448, 640, 1280};

    /** A scan of a large index gets through only some of the queries in this time. */
    private static final long PASS_NANOS = 1_500_000_000;

    private final Workload workload;
    private final LongSupplier comparisons;
    private final Index.Searcher searcher;

    Sweep(Workload workload, LongSupplier comparisons, Index.Searcher searcher) {
        this.workload = workload;
        this.comparisons = comparisons;
        this.searcher = searcher;
    }

    Curve run(String name, int passes) throws IOException {
        List<Point> points = new ArrayList<>();
        pass(EFFORTS[0]);
        for (int effort : EFFORTS) {
            points.add(pass(effort));
            if (points.get(points.size() - 1).recall() >= HIGH_RECALL) {
                break;
            }
        }
        Point atTarget = at(TARGET_RECALL, points, passes);
        boolean both = atTarget != null && atTarget.recall() >= HIGH_RECALL;
        return new Curve(name, points, atTarget, both ? atTarget : at(HIGH_RECALL, points, passes));
    }

    private @Nullable Point at(double recall, List<Point> sweep, int passes) throws IOException {
        int failing = Workload.K - 1;
        for (Point point : sweep) {
            if (point.recall() >= recall) {
                return repeat(leastEffort(recall, failing, point.effort()), passes);
            }
            failing = point.effort();
        }
        return null;
    }

    /** Bisects to within a sixteenth. */
    private int leastEffort(double recall, int failing, int reaching) throws IOException {
        while (reaching - failing > Math.max(1, reaching / 16)) {
            int middle = (failing + reaching) / 2;
            if (pass(middle).recall() >= recall) {
                reaching = middle;
            } else {
                failing = middle;
            }
        }
        return reaching;
    }

    private Point repeat(int effort, int passes) throws IOException {
        Point first = pass(effort);
        List<Double> micros = new ArrayList<>();
        for (int i = 0; i < passes; i++) {
            micros.add(pass(effort).time().median());
        }
        return new Point(effort, first.recall(), first.comparisons(), Timing.of(micros));
    }

    private Point pass(int effort) throws IOException {
        float[][] queries = workload.queries();
        int[][] found = new int[queries.length][];
        long before = comparisons.getAsLong();
        long start = System.nanoTime();
        long nanos = 0;
        int done = 0;
        for (; done < queries.length && nanos < PASS_NANOS; done++) {
            found[done] = searcher.search(queries[done], Workload.K, effort);
            nanos = System.nanoTime() - start;
        }
        double recall = 0;
        for (int i = 0; i < done; i++) {
            recall += workload.recall(i, found[i]);
        }
        double meanComparisons = (comparisons.getAsLong() - before) / (double) done;
        return new Point(effort, recall / done, meanComparisons, Timing.of(List.of(nanos / 1e3 / done)));
    }
}
