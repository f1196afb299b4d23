package dev.larch.bench.speed.jmh;

import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.bench.speed.engine.SampleStore;
import dev.larch.bench.speed.sample.Split;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Readers and durable writers on one space, with the summaries refreshing behind them; {@code -tg} sets how many of
 * each. A writer stores a memory and forgets the oldest, so the size is steady.
 */
@BenchmarkMode(Mode.SampleTime)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class MixedBenchmark extends Suite {
    private final AtomicInteger next = new AtomicInteger();
    private Split split;
    private SampleStore store;
    private MemorySpace space;
    private Query[] queries;

    @Setup
    public void fill() {
        split = split();
        store = new SampleStore(split, true).fillTo(size);
        space = store.space();
        next.set(size);
        queries = new Query[split.queries()];
        Arrays.setAll(queries, i -> split.query(i).build());
    }

    @TearDown
    public void close() {
        store.close();
    }

    @Benchmark
    @Group("mixed")
    public Recall read() {
        return space.recall(queries[ThreadLocalRandom.current().nextInt(queries.length)]);
    }

    @Benchmark
    @Group("mixed")
    public Memory write() {
        int index = next.getAndIncrement();
        space.forget(Split.id(index - size));
        return space.remember(split.memory(index));
    }
}
