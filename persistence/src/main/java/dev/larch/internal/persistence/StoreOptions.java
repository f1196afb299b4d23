package dev.larch.internal.persistence;

import java.time.Duration;

/**
 * How a store is opened.
 *
 * @param force whether a write is forced to disk before it is acknowledged; otherwise within a second
 * @param readOnly whether spaces are read as snapshots, which never keeps a writer out
 * @param requireOffHeap whether a JVM without Chronicle's flags is an error, and not a fall back to the heap
 * @param purgeDelay the longest time for which erased bytes stay in a file
 * @param cacheBytes the most disk that the local copies of a database's spaces take
 */
public record StoreOptions(
        boolean force, boolean readOnly, boolean requireOffHeap, Duration purgeDelay, long cacheBytes) {}
