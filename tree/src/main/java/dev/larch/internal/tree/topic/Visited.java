package dev.larch.internal.tree.topic;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** A set of leaves that is cleared in time proportional to its size. */
final class Visited {
    private long[] bits = new long[16];
    private final IntArrayList members = new IntArrayList();

    /** Empties the set and makes room for leaves up to the given one. */
    void reset(int lastLeaf) {
        for (int i = 0; i < members.size(); i++) {
            bits[members.getInt(i) >> 6] = 0;
        }
        members.clear();
        int words = (lastLeaf >> 6) + 1;
        if (words > bits.length) {
            bits = Arrays.copyOf(bits, words + words / 2);
        }
    }

    /** Returns whether the leaf is new. */
    boolean add(int leaf) {
        long word = bits[leaf >> 6];
        if ((word & 1L << leaf) != 0) {
            return false;
        }
        bits[leaf >> 6] = word | 1L << leaf;
        members.add(leaf);
        return true;
    }
}
