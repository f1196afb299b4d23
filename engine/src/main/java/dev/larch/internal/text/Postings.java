package dev.larch.internal.text;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The leaves that have one term, in rising order. One int holds a leaf and, in its low bits, the term's count. */
public final class Postings {
    static final Postings NONE = new Postings();

    private static final int COUNT_BITS = 3;
    private static final int MAX_COUNT = (1 << COUNT_BITS) - 1;

    private int[] entries = IntArrays.EMPTY_ARRAY;
    private int size;

    Postings() {}

    /** The number of leaves. */
    public int size() {
        return size;
    }

    /** The leaf at a position. */
    public int leaf(int position) {
        return entries[position] >>> COUNT_BITS;
    }

    /** How often the leaf at a position has the term. Counting stops at 7, where BM25 has long flattened. */
    public int count(int position) {
        return entries[position] & MAX_COUNT;
    }

    /** The first position at or after {@code from} whose leaf is not below this one; {@link #size} if there is none. */
    public int seek(int leaf, int from) {
        int low = from;
        int high = from;
        for (int step = 1; high < size && leaf(high) < leaf; step <<= 1) {
            low = high + 1;
            high += step;
        }
        // No entry has a count of zero, so the search always reports an insertion point.
        return -Arrays.binarySearch(entries, low, Math.min(high, size), leaf << COUNT_BITS) - 1;
    }

    /** Whether a leaf has the term. */
    public boolean contains(int leaf) {
        int position = seek(leaf, 0);
        return position < size && leaf(position) == leaf;
    }

    /** Counts one more occurrence in a leaf that is not below any other here. */
    void add(int leaf) {
        if (size > 0 && leaf(size - 1) == leaf) {
            entries[size - 1] += count(size - 1) < MAX_COUNT ? 1 : 0;
            return;
        }
        if (size == entries.length) {
            entries = Arrays.copyOf(entries, size + Math.max(2, size / 2));
        }
        entries[size++] = leaf << COUNT_BITS | 1;
    }

    void remove(int leaf) {
        int position = seek(leaf, 0);
        if (position < size && leaf(position) == leaf) {
            System.arraycopy(entries, position + 1, entries, position, --size - position);
            entries[size] = 0;
            if (size < entries.length / 4) {
                entries = Arrays.copyOf(entries, size);
            }
        }
    }

    void writeTo(DataOutput out) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(size * Integer.BYTES);
        bytes.asIntBuffer().put(entries, 0, size);
        out.writeInt(size);
        out.write(bytes.array());
    }

    static Postings readFrom(DataInput in) throws IOException {
        Postings postings = new Postings();
        postings.size = in.readInt();
        postings.entries = new int[postings.size];
        byte[] bytes = new byte[postings.size * Integer.BYTES];
        in.readFully(bytes);
        ByteBuffer.wrap(bytes).asIntBuffer().get(postings.entries);
        return postings;
    }
}
