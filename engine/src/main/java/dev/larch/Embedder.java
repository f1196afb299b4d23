package dev.larch;

import dev.larch.internal.text.Sentences;
import java.util.List;

/**
 * Turns text into vectors. Implementations are called from many threads.
 *
 * <p>Without {@link Larch.Builder#embedder}, Larch uses the one that {@link java.util.ServiceLoader} finds, which
 * {@code larch-onnx} provides. Larch closes only an embedder that it found itself.
 */
public interface Embedder extends AutoCloseable {
    /** Names the model. A store remembers it and refuses another, so it must change whenever the vectors do. */
    String id();

    /** The length of every vector. */
    int dimensions();

    /** Returns one vector for each text, in order. They need not have unit length. */
    List<float[]> embed(List<String> texts);

    /** Returns a query's vector. Override it for a model that treats queries and passages differently. */
    default float[] embedQuery(String query) {
        return embed(List.of(query)).get(0);
    }

    /**
     * Cuts a text into consecutive pieces that the model reads whole, even with a speaker's name put before each.
     * Joined, the pieces equal the text. By default a piece ends at a sentence's end and has at most 1,000 characters.
     */
    default List<String> split(String text) {
        return Sentences.pieces(text, 1_000);
    }

    /** Releases the model; by default does nothing. */
    @Override
    default void close() {}
}
