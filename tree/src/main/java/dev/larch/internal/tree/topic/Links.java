package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.vector.Codes;
import dev.larch.internal.tree.vector.Sketch;
import java.util.Arrays;

/**
 * Each leaf's links to near leaves.
 *
 * <p>A leaf's row in the {@link LeafTable} has its targets, nearest first, padded with {@link #END}, and their cosines
 * in 16 bits. A link may outlive its target: ids are never used again, so readers skip it, and it makes way for the next
 * new link.
 */
final class Links {
    static final int MAX = 32;

    static final int END = -1;

    /** The most links that a new leaf makes. */
    private static final int CHOSEN = 16;

    /** It links to so many of its nearest whatever their directions. */
    private static final int ALWAYS = 4;

    /** A further leaf is passed over if a chosen one is this many times nearer to it than the new leaf is. */
    private static final float SLACK = 1.2f;

    /** So many of its nearest link back even from a full row, so that an outlier can be reached. */
    private static final int INSISTENT = 2;

    /** The link that a full row gives up. Those after it stay, or a crowd would cut all links that lead out of it. */
    private static final int DISPENSABLE = 23;

    /** In a large tree, a leaf that is passed over links to the new one if that is nearer than its link at this index. */
    private static final int AMONG_NEAREST = 7;

    private static final float ONE = 1 << 14;

    private final Shape shape;
    private final LeafTable leaves;

    @SuppressWarnings("UnusedVariable") // Keeps the prefetching reads from being optimized away.
    private int prefetched;

    Links(Shape shape) {
        this.shape = shape;
        leaves = shape.leaves;
    }

    /** The links in a row, those to removed leaves included. */
    static int count(int[] targets, int row) {
        int count = 0;
        for (int step = MAX / 2; step > 0; step >>= 1) {
            count += step & ~targets[row + count + step - 1] >> 31;
        }
        return count + (~targets[row + count] >>> 31);
    }

    /** Up to so many of the leaves that one links to, nearest first. */
    int[] of(int leaf, int most) {
        int place = leaves.place(leaf);
        int[] targets = leaves.targets(place);
        int row = LeafTable.linksAt(place);
        int count = count(targets, row);
        int[] found = new int[Math.min(most, count)];
        int live = 0;
        for (int i = 0; i < count && live < found.length; i++) {
            if (leaves.contains(targets[row + i])) {
                found[live++] = targets[row + i];
            }
        }
        return live == found.length ? found : Arrays.copyOf(found, live);
    }

    /** The cosine of a leaf with its fourth link, or 0 if it has fewer: how crowded its neighbourhood is. */
    float density(int leaf) {
        return cosine(leaves.place(leaf), ALWAYS - 1);
    }

    /** Links to removed leaves are not saved, so they must not count. */
    private float cosine(int place, int index) {
        int row = LeafTable.linksAt(place);
        int at = row + index;
        if (anyRemoved()) {
            int[] targets = leaves.targets(place);
            for (int i = row; i <= at && at < row + MAX && targets[i] != END; i++) {
                at += leaves.contains(targets[i]) ? 0 : 1;
            }
        }
        return at < row + MAX ? leaves.cosines(place)[at] / ONE : 0;
    }

    private boolean anyRemoved() {
        return leaves.size() <= shape.lastLeaf;
    }

    /** Links a new leaf both ways to those of its near leaves that lie in different directions. */
    void connect(int leaf, Found near, SearchState search) {
        int[] places = new int[near.size()];
        int sum = 0;
        for (int i = 0; i < places.length; i++) {
            places[i] = leaves.place(near.nodes()[i]);
            short[] cosines = leaves.cosines(places[i]);
            sum += cosines[LeafTable.linksAt(places[i])] + cosines[LeafTable.linksAt(places[i]) + MAX - 1];
        }
        prefetched = sum;
        int[] chosen = new int[CHOSEN];
        int count = 0;
        for (int i = 0; i < places.length && count < CHOSEN; i++) {
            float cosine = near.scores()[i];
            if (count < ALWAYS || !covered(places[i], 1 - (1 - cosine) / SLACK, chosen, count, search)) {
                chosen[count++] = places[i];
                add(leaf, near.nodes()[i], cosine, false);
                add(near.nodes()[i], leaf, cosine, count <= INSISTENT);
            } else if (search.walk.sketched() && cosine > cosine(places[i], AMONG_NEAREST)) {
                add(near.nodes()[i], leaf, cosine, false);
            }
        }
    }

    /** Whether a leaf has at least a cosine with one of some others, all given by their places. */
    private boolean covered(int place, float cosine, int[] others, int count, SearchState search) {
        boolean sketched = search.walk.sketched();
        int mostUnlike = Sketch.unlikeSigns(cosine, shape.dimensions);
        int[][] codes = search.codes(shape);
        if (!sketched) {
            leaves.codeAt(place, codes[0]);
        }
        for (int i = 0; i < count; i++) {
            search.comparisons++;
            if (sketched
                    ? leaves.unlikeSigns(place, others[i]) <= mostUnlike
                    : Codes.similarity(codes[0], leaves.codeAt(others[i], codes[1])) >= cosine) {
                return true;
            }
        }
        return false;
    }

    /** Takes the links to a leaf that has left the tree from its neighbours, and links each to another of them. */
    void disconnect(int[] neighbours, SearchState search) {
        int[][] codes = search.codes(shape);
        for (int i = 0; i < neighbours.length; i++) {
            prune(leaves.place(neighbours[i]));
            leaves.code(neighbours[i], codes[i]);
        }
        for (int i = 0; i < neighbours.length; i++) {
            bridge(i, neighbours, codes);
        }
    }

    private void bridge(int index, int[] neighbours, int[][] codes) {
        int nearest = index;
        float best = Float.NEGATIVE_INFINITY;
        for (int i = 0; i < neighbours.length; i++) {
            if (i != index && !linked(neighbours[i], neighbours[index])) {
                float cosine = Codes.similarity(codes[index], codes[i]);
                if (cosine > best) {
                    best = cosine;
                    nearest = i;
                }
            }
        }
        if (nearest != index) {
            add(neighbours[nearest], neighbours[index], best, false);
        }
    }

    private boolean linked(int from, int to) {
        int place = leaves.place(from);
        int[] targets = leaves.targets(place);
        for (int i = LeafTable.linksAt(place), end = i + MAX; i < end; i++) {
            if (targets[i] == to) {
                return true;
            }
        }
        return false;
    }

    private void add(int from, int to, float cosine, boolean insist) {
        int place = leaves.place(from);
        int[] targets = leaves.targets(place);
        short[] cosines = leaves.cosines(place);
        int row = LeafTable.linksAt(place);
        if (targets[row + MAX - 1] != END && anyRemoved()) {
            prune(place);
        }
        short rounded = (short) (cosine * ONE);
        int at = row + count(targets, row);
        if (at == row + MAX) {
            if (!insist && rounded <= cosines[row + DISPENSABLE]) {
                return;
            }
            for (at = row + DISPENSABLE; at < row + MAX - 1 && cosines[at + 1] >= rounded; at++) {
                targets[at] = targets[at + 1];
                cosines[at] = cosines[at + 1];
            }
        }
        for (; at > row && cosines[at - 1] < rounded; at--) {
            targets[at] = targets[at - 1];
            cosines[at] = cosines[at - 1];
        }
        targets[at] = to;
        cosines[at] = rounded;
    }

    private void prune(int place) {
        int[] targets = leaves.targets(place);
        short[] cosines = leaves.cosines(place);
        int row = LeafTable.linksAt(place);
        int live = row;
        for (int i = row; i < row + MAX && targets[i] != END; i++) {
            if (leaves.contains(targets[i])) {
                targets[live] = targets[i];
                cosines[live++] = cosines[i];
            }
        }
        Arrays.fill(targets, live, row + MAX, END);
        Arrays.fill(cosines, live, row + MAX, (short) 0);
    }

    /** A leaf's links to leaves that are not removed: their number, their targets, and the float bits of their cosines. */
    int[] saved(int leaf) {
        int[] live = of(leaf, MAX);
        int[] saved = new int[1 + 2 * live.length];
        saved[0] = live.length;
        int place = leaves.place(leaf);
        for (int i = 0, at = LeafTable.linksAt(place); i < live.length; at++) {
            if (leaves.targets(place)[at] == live[i]) {
                saved[1 + i] = live[i];
                saved[1 + live.length + i++] = Float.floatToRawIntBits(leaves.cosines(place)[at] / ONE);
            }
        }
        return saved;
    }

    void restore(int leaf, int[] saved) {
        int place = leaves.place(leaf);
        int row = LeafTable.linksAt(place);
        int count = saved[0];
        System.arraycopy(saved, 1, leaves.targets(place), row, count);
        short[] cosines = leaves.cosines(place);
        for (int i = 0; i < count; i++) {
            cosines[row + i] = (short) (Float.intBitsToFloat(saved[1 + count + i]) * ONE);
        }
    }
}
