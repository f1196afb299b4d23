package dev.larch.internal.tree.topic;

import java.util.Arrays;

/** A set of leaves that keeps their order, and is cleared in time proportional to its size. */
final class Visited {
    private long[] bits = new long[16];
    private int[] members = new int[256];
    private int size;

    /** Empties the set and makes room for leaves up to the given one. */
    void reset(int lastLeaf) {
        for (int i = 0; i < size; i++) {
            bits[members[i] >> 6] = 0;
        }
        size = 0;
        int words = (lastLeaf >> 6) + 1;
        if (words > bits.length) {
            bits = new long[words + words / 2];
        }
    }

    int size() {
        return size;
    }

    int get(int index) {
        return members[index];
    }

    /** Returns whether the leaf is new. */
    boolean add(int leaf) {
        reserve(1);
        int before = size;
        size = mark(leaf, before);
        return size > before;
    }

    void addAll(int[] leaves, int from, int count) {
        reserve(count);
        int end = size;
        for (int i = from; i < from + count; i++) {
            end = mark(leaves[i], end);
        }
        size = end;
    }

    /** About half of a walk's leaves are new, which no processor predicts, so this has no branch. */
    private int mark(int leaf, int end) {
        long word = bits[leaf >> 6];
        bits[leaf >> 6] = word | 1L << leaf;
        members[end] = leaf;
        return end + (int) (~word >>> leaf & 1);
    }

    private void reserve(int count) {
        if (size + count > members.length) {
            members = Arrays.copyOf(members, 2 * (size + count));
        }
    }
}
