package dev.larch.bench.speed.jmh;

import dev.larch.bench.speed.engine.Operation;
import dev.larch.bench.speed.engine.SampleStore;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;

/** One {@link Operation} on a full store. What the call before changed is put right off the clock. */
@BenchmarkMode(Mode.SampleTime)
@Threads(1)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public abstract class OperationSuite extends Suite {
    private SampleStore store;
    private Supplier<?> call;
    private int calls;

    abstract Operation operation();

    @Setup
    public void fill() {
        store = SampleStore.limited(split()).fillTo(size);
    }

    @Setup(Level.Invocation)
    public void prepare() {
        call = operation().prepare(store, calls++, true);
    }

    @TearDown
    public void close() {
        store.close();
    }

    @Benchmark
    public Object call() {
        return call.get();
    }
}
