package dev.larch.durability;

import dev.larch.Embedder;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** An embedder that sums a random vector for each word, counts its texts, and misbehaves on request. */
final class ScriptedEmbedder implements Embedder {
    final AtomicInteger embedded = new AtomicInteger();
    volatile Runnable beforeEachCall = () -> {};

    private final String id;
    private final int dimensions;

    ScriptedEmbedder() {
        this("words", 64);
    }

    ScriptedEmbedder(String id, int dimensions) {
        this.id = id;
        this.dimensions = dimensions;
    }

    float[] vector(String text) {
        float[] sum = new float[dimensions];
        for (String word : text.split("\\W+", -1)) {
            SplittableRandom noise = new SplittableRandom((id + word).hashCode());
            for (int i = 0; i < sum.length; i++) {
                sum[i] += (float) noise.nextDouble(-1, 1);
            }
        }
        return sum;
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        beforeEachCall.run();
        embedded.addAndGet(texts.size());
        return texts.stream().map(this::vector).toList();
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public int dimensions() {
        return dimensions;
    }
}
