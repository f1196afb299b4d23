package dev.larch.bench.speed.jmh;

import dev.larch.Filter;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.bench.speed.engine.Shelf;
import dev.larch.bench.speed.sample.Split;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The default recall from a store on Chronicle maps, without embedding the query, and under filters. */
@BenchmarkMode(Mode.SampleTime)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class RecallBenchmark extends Suite {
    /** What a filter lets through. */
    public enum Passing {
        ALL,
        ONE_SPEAKER_OF_TWO,
        LAST_TENTH_IN_TIME,
        HUNDREDTH_BY_METADATA
    }

    @Param
    public Passing filter;

    private Shelf shelf;
    private MemorySpace space;
    private Query[] queries;

    @Setup
    public void fill() {
        Split split = split();
        shelf = new Shelf(split, false).fillTo(size);
        space = shelf.space();
        Filter condition = switch (filter) {
            case ALL -> Filter.all();
            case ONE_SPEAKER_OF_TWO -> Filter.all().speaker("Ada");
            case LAST_TENTH_IN_TIME -> Filter.all().from(Split.time(size - size / 10));
            case HUNDREDTH_BY_METADATA -> Filter.all().metadata("shelf", "7");
        };
        queries = new Query[split.queries()];
        Arrays.setAll(queries, i -> split.query(i).filter(condition).build());
    }

    @TearDown
    public void close() {
        shelf.close();
    }

    @Benchmark
    public Recall recall() {
        return space.recall(queries[ThreadLocalRandom.current().nextInt(queries.length)]);
    }
}
