package dev.larch.bench.speed.jmh;

import dev.larch.bench.speed.sample.Sample;
import dev.larch.bench.speed.sample.Split;
import dev.larch.internal.tree.topic.TopicRule;
import dev.larch.internal.tree.topic.TopicTree;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The parameters that the suites share, and their usual warm-up and length. */
@State(Scope.Benchmark)
@Fork(2)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public abstract class Suite {
    @Param({"1000", "10000", "100000", "1000000"})
    public int size;

    @Param({"384", "1536"})
    public int dimensions;

    /** A text file or a folder of them, in place of generated lines. */
    @Param(Sample.SYNTHETIC)
    public String texts = Sample.SYNTHETIC;

    Split split() {
        return Split.open(texts, size, dimensions);
    }

    static TopicTree plant(Split split) {
        TopicTree tree = new TopicTree(split.sample().dimensions(), TopicRule.BALANCED, split::vector);
        for (int leaf = 0; leaf < split.size(); leaf++) {
            tree.insert(leaf, split.vector(leaf));
        }
        return tree;
    }
}
