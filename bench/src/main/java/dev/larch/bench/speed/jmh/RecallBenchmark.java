package dev.larch.bench.speed.jmh;

import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.bench.speed.engine.SampleStore;
import dev.larch.bench.speed.sample.Split;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The default recall from a store on Chronicle maps, without embedding the query. */
@BenchmarkMode(Mode.SampleTime)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class RecallBenchmark extends Suite {

    private SampleStore store;
    private MemorySpace space;
    private Query[] queries;

    @Setup
    public void fill() {
        Split split = split();
        store = new SampleStore(split, false).fillTo(size);
        space = store.space();

        queries = new Query[split.queries()];
        Arrays.setAll(queries, i -> split.query(i).build());
    }

    @TearDown
    public void close() {
        store.close();
    }

    @Benchmark
    public Recall recall() {
        return space.recall(queries[ThreadLocalRandom.current().nextInt(queries.length)]);
    }
}
