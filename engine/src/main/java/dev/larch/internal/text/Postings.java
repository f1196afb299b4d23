package dev.larch.internal.text;

/** The leaves that have one term, in rising order. One int holds a leaf and, in its low bits, the term's count. */
public final class Postings extends BlockList {
    static final Postings NONE = new Postings();

    private static final int COUNT_BITS = 3;
    private static final int MAX_COUNT = (1 << COUNT_BITS) - 1;

    /** The leaf at a position. */
    public int leaf(int position) {
        return get(position) >>> COUNT_BITS;
    }

    /** How often the leaf at a position has the term. Counting stops at 7, where BM25 has long flattened. */
    public int count(int position) {
        return get(position) & MAX_COUNT;
    }

    /** The first position at or after {@code from} whose leaf is not below this one; {@link #size} if there is none. */
    public int seek(int leaf, int from) {
        return firstAtLeast(leaf << COUNT_BITS, from);
    }

    /** Whether a leaf has the term. */
    public boolean contains(int leaf) {
        int position = seek(leaf, 0);
        return position < size() && leaf(position) == leaf;
    }

    /** Counts one more occurrence in a leaf. */
    public void add(int leaf) {
        int last = size() - 1;
        int position = last < 0 || leaf(last) < leaf ? size() : leaf(last) == leaf ? last : seek(leaf, 0);
        if (position > last || leaf(position) != leaf) {
            insertAt(position, leaf << COUNT_BITS | 1);
        } else if (count(position) < MAX_COUNT) {
            set(position, get(position) + 1);
        }
    }

    public void remove(int leaf) {
        int position = seek(leaf, 0);
        if (position < size() && leaf(position) == leaf) {
            removeAt(position);
        }
    }
}
