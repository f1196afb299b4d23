package dev.larch.internal.persistence.nodes;

import java.util.SplittableRandom;

/**
 * Cuts bytes into chunks where a rolling hash of the last few says so. Bytes that come or go then change only the
 * chunks around them, however far they shift the rest.
 */
final class Chunker {
    static final int LONGEST = 4 << 10;

    private static final int SHORTEST = 256;

    /** A chunk ends after 512 bytes more, on average. */
    private static final int CUT_BITS = 9;

    private static final long[] GEARS = new SplittableRandom(1).longs(256).toArray();

    private Chunker() {}

    /** Where the chunk ends that starts at {@code from}, which is {@code to} at the latest. */
    static int end(byte[] bytes, int from, int to) {
        int limit = Math.min(to, from + LONGEST);
        long hash = 0;
        for (int i = from + SHORTEST; i < limit; i++) {
            hash = (hash << 1) + GEARS[bytes[i] & 0xff];
            if (hash >>> (Long.SIZE - CUT_BITS) == 0) {
                return i + 1;
            }
        }
        return limit;
    }
}
