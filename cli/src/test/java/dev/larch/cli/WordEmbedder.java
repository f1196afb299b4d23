package dev.larch.cli;

import dev.larch.Embedder;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Hashes words into a small vector, so that texts which share words are near each other. */
public record WordEmbedder(String id, int dimensions) implements Embedder {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

    public WordEmbedder() {
        this("words", 64);
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        return texts.stream().map(this::vector).toList();
    }

    private float[] vector(String text) {
        float[] vector = new float[dimensions];
        vector[0] = 0.01f;
        WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .forEach(word -> vector[Math.floorMod((word.group().hashCode() * 0x9E3779B1) >> 8, dimensions)]++);
        return vector;
    }
}
