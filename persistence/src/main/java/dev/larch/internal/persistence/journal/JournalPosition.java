package dev.larch.internal.persistence.journal;

import java.security.SecureRandom;

/**
 * A place in a space's history.
 *
 * @param identity names one journal; a rewrite, or a write after an erasure, starts a journal with another
 * @param sequence how many entries of that journal lie before this place
 */
public record JournalPosition(long identity, long sequence) {
    /** The place of a space that has no journal. */
    public static final JournalPosition NONE = new JournalPosition(0, 0);

    /** Whether this place is in the same journal as another, and not before it. */
    public boolean reaches(JournalPosition other) {
        return identity == other.identity && sequence >= other.sequence;
    }

    /** Returns a number for a journal or an operation that no other process will choose. It is never zero. */
    public static long freshId() {
        return Ids.RANDOM.nextLong() | 1;
    }

    /** Returns such a number for the mark of a purge. Only these are even, which lets a journal find its purges. */
    public static long freshPurgeId() {
        return (freshId() | 2) - 1;
    }

    public static boolean isPurge(long operation) {
        return operation != 0 && operation % 2 == 0;
    }

    /** A class of its own, so that a process that only reads does not wait for the generator to be seeded. */
    private static final class Ids {
        static final SecureRandom RANDOM = new SecureRandom();
    }
}
