package dev.larch.bench.speed.jmh;

import dev.larch.bench.speed.sample.Split;
import dev.larch.internal.tree.topic.TopicTree;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Threads;

/**
 * One insert into the index, with its links and any regrouping that it sets off: the index leaves no work for later.
 * The oldest leaf is removed between inserts, off the clock, so the size is steady; {@code -prof gc} counts that
 * removal's allocation too, and a synthetic vector's.
 */
@BenchmarkMode(Mode.SampleTime)
@Threads(1)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class InsertBenchmark extends Suite {
    private Split split;
    private TopicTree tree;
    private float[] vector;
    private int next;

    @Setup
    public void plant() {
        split = split();
        tree = plant(split);
        next = size;
    }

    @Setup(Level.Invocation)
    public void makeRoom() {
        tree.remove(next - size);
        vector = split.vector(next % size);
    }

    @Benchmark
    public int insert() {
        return tree.insert(next++, vector);
    }
}
