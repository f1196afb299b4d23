package dev.larch.bench.speed.index;

import java.io.IOException;
import java.util.Map;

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
