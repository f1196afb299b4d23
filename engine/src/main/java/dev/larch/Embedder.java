package dev.larch;

import dev.larch.internal.text.Sentences;
import java.util.List;
import java.util.Optional;

/**
 * Turns text into vectors. Implementations are called from many threads.
 *
 * <p>Without {@link Larch.Builder#embedder}, Larch uses the one that {@link java.util.ServiceLoader} finds, which
 * {@code larch-onnx} provides, or the model that the store was written with. Larch closes only an embedder that it
 * found itself.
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

    /**
     * One line that says where this model is found, such as its name or folder, or by default the empty string. A store
     * records it beside the id, and hands it to {@link #standIn}.
     */
    default String origin() {
        return "";
    }

    /**
     * Offers another embedder for a store that was written with another id; by default none. Larch closes it.
     *
     * @param origin what the store has recorded, if this embedder was found on the class path. If it was given to the
     *     builder, the empty string: the caller has chosen the model, and only an earlier form of it may stand in
     */
    default Optional<Embedder> standIn(String id, String origin) {
        return Optional.empty();
    }

    /** Releases the model; by default does nothing. */
    @Override
    default void close() {}
}
