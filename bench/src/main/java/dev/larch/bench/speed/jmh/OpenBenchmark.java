package dev.larch.bench.speed.jmh;

import dev.larch.bench.speed.engine.SampleStore;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** From opening a store to its first answer, in a warm JVM: after a clean close, or by replaying the journal. */
@BenchmarkMode(Mode.SingleShotTime)
@Threads(1)
@Warmup(iterations = 2)
@Measurement(iterations = 5)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class OpenBenchmark extends Suite {
    @Param({"true", "false"})
    public boolean clean;

    private SampleStore store;

    @Setup
    public void fill() {
        store = new SampleStore(split(), false).fillTo(size);
    }

    @Setup(Level.Invocation)
    public void shut() {
        store.shut();
        if (!clean) {
            store.discardMaps();
        }
    }

    @TearDown
    public void close() {
        store.close();
    }

    @Benchmark
    public int open() {
        return store.reopen();
    }
}
