package dev.larch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Gives each word a dimension by its hash, so that texts are near when they share words. It records what it embeds. */
public class Words implements Embedder {
    public static final int DIMENSIONS = 256;

    public final List<String> embedded = Collections.synchronizedList(new ArrayList<>());

    public static float[] vector(String text) {
        float[] vector = new float[DIMENSIONS];
        vector[0] = 0.01f;
        Pattern.compile("[\\p{L}\\p{N}]+")
                .matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .forEach(word -> {
                    int hash = word.group().hashCode() * 0x9E3779B9;
                    vector[hash >>> 24] += (hash & 0x800000) == 0 ? 1 : -1;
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
        embedded.addAll(texts);
        return texts.stream().map(Words::vector).toList();
    }
}
