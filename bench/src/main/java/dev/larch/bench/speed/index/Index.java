package dev.larch.bench.speed.index;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An index under measurement, used from one thread. An implementation has a public constructor that takes the {@link
 * Contender} and the vectors that it will be given.
 */
public interface Index extends AutoCloseable {
    /** A way to search the index. */
    @FunctionalInterface
    interface Searcher {
        /** The ids of the k nearest vectors. More effort finds more of them; an exact search ignores it. */
        int[] search(float[] query, int k, int effort) throws IOException;
    }

    /** Adds the vector with the next id. */
    void add(int id) throws IOException;

    /** Does what must precede searching, which is not timed, and returns the searchers by name. */
    Map<String, Searcher> seal() throws IOException;

    /** A whole query, as an application makes it. */
    @FunctionalInterface
    interface HybridSearcher {
        /** The k best texts by terms and vector, of which the vector's search has an effort. */
        List<String> search(String text, float[] vector, int k, int effort) throws IOException;
    }

    /** After {@link #seal}, indexes the vectors' texts too, if this index can. */
    default Optional<HybridSearcher> withTexts(List<String> texts) throws IOException {
        return Optional.empty();
    }

    /** The comparisons so far, as far as the index reports them. */
    long comparisons();

    /**
     * Names the kernel in use.
     *
     * @throws IllegalStateException if it is not the vectorized kernel that the contender is meant to have
     */
    String kernel();

    @Override
    default void close() throws IOException {}
}
