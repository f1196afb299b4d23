package dev.larch.bench.speed.jmh;

import dev.larch.bench.speed.index.Workload;
import dev.larch.bench.speed.index.Workloads;
import dev.larch.bench.speed.sample.Split;
import dev.larch.internal.tree.topic.Found;
import dev.larch.internal.tree.topic.Probe;
import dev.larch.internal.tree.topic.TopicTree;
import java.util.Arrays;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.BenchmarkParams;

/** The ten nearest leaves to a query that is not in the index, with the recall and comparisons beside the time. */
@BenchmarkMode(Mode.AverageTime)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class SearchBenchmark extends Suite {
    private static final int TREE_BUDGET = 3000;
    private static final int LINKS_EFFORT = 40;

    /** A scan of a large index would take minutes to answer them all. */
    private static final int SCORED_QUERIES = 200;

    /** The ways to search. */
    public enum Way {
        DEFAULT,
        TREE,
        LINKS,
        FLAT
    }

    @Param
    public Way way;

    private TopicTree tree;
    private float[][] queries;
    private double recall;
    private double comparisons;

    /** Each thread's place among the queries, and the figures that JMH prints under the time. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Quality {
        private double recall;
        private double comparisons;
        private int next;

        /** JMH adds counters up over threads, iterations and forks, so each reports its share. */
        @Setup
        public void share(SearchBenchmark search, BenchmarkParams run) {
            int shares = run.getThreads() * run.getMeasurement().getCount() * Math.max(1, run.getForks());
            recall = search.recall / shares;
            comparisons = search.comparisons / shares;
        }

        public double recall() {
            return recall;
        }

        public double comparisons() {
            return comparisons;
        }
    }

    @Setup
    public void plant() {
        Split split = split();
        tree = plant(split);
        queries = Workloads.queries(split);
        float[][] scored = new float[Math.min(SCORED_QUERIES, queries.length)][];
        Arrays.setAll(scored, i -> queries[i * queries.length / scored.length]);
        float[] kthCosines = Workloads.kthCosines(scored, size, split::vector);
        for (int i = 0; i < scored.length; i++) {
            Found found = find(scored[i]);
            recall += Workload.recall(scored[i], kthCosines[i], found.nodes(), split::vector) / scored.length;
            comparisons += found.comparisons() / (double) scored.length;
        }
    }

    @Benchmark
    public Found search(Quality quality) {
        quality.next = (quality.next + 1) % queries.length;
        return find(queries[quality.next]);
    }

    private Found find(float[] query) {
        Probe probe = tree.probe(query);
        return switch (way) {
            case DEFAULT -> probe.nearest(Workload.K, 0, null);
            case TREE -> probe.nearestByTree(Workload.K, TREE_BUDGET, null);
            case LINKS -> probe.nearestByLinks(Workload.K, LINKS_EFFORT);
            case FLAT -> probe.scan(Workload.K, null);
        };
    }
}
