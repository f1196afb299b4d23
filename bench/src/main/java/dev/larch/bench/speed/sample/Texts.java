package dev.larch.bench.speed.sample;

import dev.larch.Embedder;
import dev.larch.bench.data.CachedEmbedder;
import dev.larch.bench.data.Utterances;
import dev.larch.onnx.OnnxEmbedder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Real lines, embedded by the default embedder. */
final class Texts implements Sample {
    private static final int BATCH = 2000;
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private final List<String> texts;
    private final List<float[]> vectors;

    private Texts(List<String> texts, List<float[]> vectors) {
        this.texts = texts;
        this.vectors = vectors;
    }

    static Texts read(Path path, int lines, Path cache) {
        List<String> texts = Utterances.readUpTo(path, lines);
        List<float[]> vectors = new ArrayList<>();
        Instant report = Instant.now().plus(PATIENCE);
        try (Embedder embedder = new CachedEmbedder(new OnnxEmbedder(), cache)) {
            for (int from = 0; from < texts.size(); from += BATCH) {
                vectors.addAll(embedder.embed(texts.subList(from, Math.min(texts.size(), from + BATCH))));
                if (Instant.now().isAfter(report)) {
                    System.err.println("Embedded " + vectors.size() + " of " + texts.size() + " lines into " + cache);
                    report = Instant.now().plus(PATIENCE);
                }
            }
        }
        return new Texts(texts, vectors);
    }

    @Override
    public int lines() {
        return texts.size();
    }

    @Override
    public int dimensions() {
        return vectors.get(0).length;
    }

    @Override
    public String text(int line) {
        return texts.get(line);
    }

    @Override
    public float[] vector(int line) {
        return vectors.get(line);
    }
}
