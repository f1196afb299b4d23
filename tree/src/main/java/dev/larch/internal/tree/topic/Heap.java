package dev.larch.internal.tree.topic;

import java.util.Arrays;

/** A binary heap of longs, least on top. A scored node is one long, which orders by score and then by lower id. */
final class Heap {
    private long[] keys = new long[64];
    private int size;

    static long key(float score, int node) {
        int bits = Float.floatToRawIntBits(score);
        return (long) (bits ^ (bits >> 31 >>> 1)) << 32 | Integer.toUnsignedLong(~node);
    }

    static int node(long key) {
        return ~(int) key;
    }

    static float score(long key) {
        int bits = (int) (key >> 32);
        return Float.intBitsToFloat(bits ^ (bits >> 31 >>> 1));
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    /** The keys in no order. */
    long get(int index) {
        return keys[index];
    }

    long top() {
        return keys[0];
    }

    void push(long key) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
        }
        int at = size++;
        while (at > 0 && keys[(at - 1) >> 1] > key) {
            keys[at] = keys[(at - 1) >> 1];
            at = (at - 1) >> 1;
        }
        keys[at] = key;
    }

    long pop() {
        long top = keys[0];
        replaceTop(keys[--size]);
        return top;
    }

    /** Keeps a key if it is among the greatest so many. */
    void offer(long key, int limit) {
        if (size < limit) {
            push(key);
        } else if (key > keys[0]) {
            replaceTop(key);
        }
    }

    private void replaceTop(long key) {
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            // Either child is as likely to be the lesser, so this is arithmetic and not a branch.
            long left = keys[child];
            long right = keys[Math.min(child + 1, size - 1)];
            child += (int) (((right >> 1) - (left >> 1) - (left & ~right & 1)) >>> 63);
            if (keys[child] >= key) {
                break;
            }
            keys[at] = keys[child];
            at = child;
        }
        keys[at] = key;
    }

    /** Empties the heap into another, which keeps the greatest so many keys. */
    void moveTo(Heap other, int limit) {
        while (size > 0) {
            other.offer(keys[--size], limit);
        }
    }

    /** Empties the heap into a result of its greatest k keys. */
    Found drain(int k, int comparisons) {
        while (size > k) {
            pop();
        }
        int[] nodes = new int[size];
        float[] scores = new float[size];
        for (int i = size - 1; i >= 0; i--) {
            long key = pop();
            nodes[i] = node(key);
            scores[i] = score(key);
        }
        return new Found(nodes, scores, comparisons);
    }
}
