package dev.larch.bench.speed.jmh;

import dev.larch.bench.speed.sample.Sample;
import dev.larch.internal.tree.vector.Codes;
import dev.larch.internal.tree.vector.Kernel;
import dev.larch.internal.tree.vector.Kernels;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One comparison of two vectors that are in the processor's cache. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@Fork(2)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class KernelBenchmark {
    @Param({"384", "1536"})
    public int dimensions;

    @Param({"true", "false"})
    public boolean vectorized;

    private Kernel kernel = Kernels.SCALAR;
    private float[] first = {};
    private float[] second = {};
    private int[] query = {};
    private int[] firstCode = {};
    private int[] secondCode = {};

    @Setup
    public void prepare() {
        if (vectorized && !Kernels.vectorized()) {
            throw new IllegalStateException("The kernel is " + Kernels.describe());
        }
        kernel = vectorized ? Kernels.BEST : Kernels.SCALAR;
        Sample sample = Sample.open(Sample.SYNTHETIC, 2, dimensions);
        first = sample.vector(0);
        second = sample.vector(1);
        query = new int[Codes.width(dimensions)];
        firstCode = encode(first);
        secondCode = encode(second);
    }

    private int[] encode(float[] vector) {
        int[] code = Codes.blank(dimensions);
        Codes.toQuery(vector, query);
        Codes.encode(query, code);
        return code;
    }

    /** What an exact score costs. */
    @Benchmark
    public float floats() {
        return kernel.dot(first, second);
    }

    /** What a search does. */
    @Benchmark
    public int codeWithQuery() {
        return kernel.dotWide(firstCode, query);
    }

    /** What linking and regrouping do. */
    @Benchmark
    public int codeWithCode() {
        return kernel.dotCodes(firstCode, secondCode);
    }
}
