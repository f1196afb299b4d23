package dev.larch.bench.speed.sample;

import dev.larch.bench.data.CachedEmbedder;
import java.nio.file.Path;

/** Numbered lines of dialogue, each with its unit vector. */
public interface Sample {
    /** The name of the generated sample, where a path would name a real one. */
    String SYNTHETIC = "synthetic";

    /**
     * Generates a sample, or reads one and embeds it through the cache.
     *
     * @param source {@link #SYNTHETIC}, or the path of a text file or of a folder of them
     * @param lines how many are wanted; a file may have fewer
     * @param dimensions of a generated sample; a real one has the embedder's
     */
    static Sample open(String source, int lines, int dimensions) {
        return source.equals(SYNTHETIC)
                ? new Synthetic(lines, dimensions)
                : Texts.read(Path.of(source), lines, CachedEmbedder.defaultFolder());
    }

    int lines();

    int dimensions();

    String text(int line);

    /** The caller does not change it. */
    float[] vector(int line);
}
