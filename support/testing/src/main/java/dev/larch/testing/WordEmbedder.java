package dev.larch.testing;

import dev.larch.Embedder;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;

/** Sums one fixed random vector for each word, so that texts are near when they share words. It loads nothing. */
public final class WordEmbedder implements Embedder {
    public static final int DIMENSIONS = 384;

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

    public static float[] vector(String text) {
        float[] vector = new float[DIMENSIONS];
        vector[0] = 0.01f;
        WORD.matcher(text.toLowerCase(Locale.ROOT)).results().forEach(word -> {
            Random random = new Random(word.group().hashCode() * 0x9E3779B97F4A7C15L);
            for (int i = 0; i < DIMENSIONS; i++) {
                vector[i] += random.nextFloat() - 0.5f;
            }
        });
        return vector;
    }

    @Override
    public String id() {
        return "words";
    }

    @Override
    public int dimensions() {
        return DIMENSIONS;
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        return texts.stream().map(WordEmbedder::vector).toList();
    }
}
