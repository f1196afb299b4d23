package dev.larch.server;

import dev.larch.Embedder;
import dev.larch.testing.WordEmbedder;
import java.util.List;
import java.util.function.Consumer;

/** Shows each text to the test before it embeds it, so that the test can act, or hold the call, at that point. */
public record HookedEmbedder(Consumer<String> beforeEach) implements Embedder {
    @Override
    public String id() {
        return "words";
    }

    @Override
    public int dimensions() {
        return WordEmbedder.DIMENSIONS;
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        texts.forEach(beforeEach);
        return new WordEmbedder().embed(texts);
    }
}
