package dev.larch.bench.speed.jmh;

import dev.larch.bench.speed.engine.Shelf;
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

    private Shelf shelf;

    @Setup
    public void fill() {
        shelf = new Shelf(split(), false).fillTo(size);
    }

    @Setup(Level.Invocation)
    public void shut() {
        shelf.shut();
        if (!clean) {
            shelf.discardMaps();
        }
    }

    @TearDown
    public void close() {
        shelf.close();
    }

    @Benchmark
    public int open() {
        return shelf.reopen();
    }
}
