package dev.larch.internal.persistence;

import org.jspecify.annotations.Nullable;

/**
 * The bytes of one space's nodes: text, vectors and summaries; or of its saved index. Values may be of any size.
 *
 * <p>Many threads may read at once. A write runs alone.
 */
public interface NodeStore {
    /** Returns the value under a key that is not negative, or null. The caller does not modify it. */
    byte @Nullable [] get(long key);

    /** Sets the value under a key that is not negative. The caller does not modify it afterwards. */
    void put(long key, byte[] value);

    /** Removes a value. Like one that is replaced, it is overwritten with zeros if it is in a file. */
    void remove(long key);
}
