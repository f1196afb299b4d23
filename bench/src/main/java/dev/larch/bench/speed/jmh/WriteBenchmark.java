package dev.larch.bench.speed.jmh;

import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.bench.speed.engine.SampleStore;
import dev.larch.bench.speed.sample.Split;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;

/**
 * A write through the whole engine, without embedding, until the summaries that it made stale are fresh again. As many
 * of the oldest memories are forgotten between writes, off the clock, so the size is steady.
 */
@BenchmarkMode(Mode.SampleTime)
@Threads(1)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class WriteBenchmark extends Suite {
    /** Whether the journal is forced to disk. */
    @Param({"true", "false"})
    public boolean durable;

    /** The memories in one write. */
    @Param({"1", "100"})
    public int batch;

    private Split split;
    private SampleStore store;
    private MemorySpace space;
    private List<Memory> memories;
    private int next;

    @Setup
    public void fill() {
        split = split();
        store = new SampleStore(split, durable).fillTo(size);
        space = store.space();
        next = size;
    }

    @Setup(Level.Invocation)
    public void makeRoom() {
        space.forget(IntStream.range(next - size, next - size + batch)
                .mapToObj(Split::id)
                .toList());
        space.awaitSummaries();
        memories = IntStream.range(next, next + batch).mapToObj(split::memory).toList();
        next += batch;
    }

    @TearDown
    public void close() {
        store.close();
    }

    @Benchmark
    public List<Memory> remember() {
        List<Memory> stored = space.rememberAll(memories);
        space.awaitSummaries();
        return stored;
    }
}
