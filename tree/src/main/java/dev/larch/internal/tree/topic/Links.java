package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.vector.Codes;
import java.util.Arrays;

/**
 * Each leaf's links to near leaves.
 *
 * <p>A row is the number of links, their targets, nearest first, and the float bits of their cosines. Targets and
 * cosines each take half of the room, since a walk reads only the first. A link may outlive its target: ids are never
 * used again, so readers skip it, and it makes way for the next new link.
 */
final class Links {
    static final int MAX = 32;

    /** Where a row's targets begin. */
    static final int FIRST = 1;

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

    /** A full row grows by so many links. */
    private static final int GROWTH = 8;

    final Rows rows = new Rows();
    private final Shape shape;

    Links(Shape shape) {
        this.shape = shape;
    }

    int[] row(int leaf) {
        return rows.get(leaf);
    }

    static int count(int[] row) {
        return row[0];
    }

    private static int room(int[] row) {
        return row.length / 2;
    }

    private static int target(int[] row, int index) {
        return row[FIRST + index];
    }

    private static float cosine(int[] row, int index) {
        return Float.intBitsToFloat(row[FIRST + room(row) + index]);
    }

    /** Up to so many of the leaves that one links to, nearest first. */
    int[] of(int leaf, int most) {
        int[] row = row(leaf);
        int[] targets = new int[Math.min(most, count(row))];
        int live = 0;
        for (int i = 0; i < count(row) && live < targets.length; i++) {
            if (shape.contains(target(row, i))) {
                targets[live++] = target(row, i);
            }
        }
        return live == targets.length ? targets : Arrays.copyOf(targets, live);
    }

    /** Links a new leaf both ways to those of its near leaves that lie in different directions. */
    void connect(int leaf, Found near, SearchState search) {
        int[] chosen = new int[CHOSEN];
        int count = 0;
        rows.put(leaf, new int[1 + 2 * Math.min(CHOSEN, near.size())]);
        for (int i = 0; i < near.size() && count < CHOSEN; i++) {
            int candidate = near.nodes()[i];
            float cosine = near.scores()[i];
            if (count < ALWAYS || !covered(candidate, cosine, chosen, count, search)) {
                chosen[count++] = candidate;
                add(leaf, candidate, cosine, false);
                add(candidate, leaf, cosine, count <= INSISTENT);
            }
        }
    }

    private boolean covered(int candidate, float cosine, int[] chosen, int count, SearchState search) {
        int[] code = shape.leaves.get(candidate);
        for (int i = 0; i < count; i++) {
            search.comparisons++;
            if (SLACK * (1 - Codes.similarity(code, shape.leaves.get(chosen[i]))) <= 1 - cosine) {
                return true;
            }
        }
        return false;
    }

    /** Drops the links of a leaf that has left the tree, and links each of its neighbours to another of them. */
    void disconnect(int leaf) {
        int[] neighbours = of(leaf, MAX);
        rows.remove(leaf);
        for (int neighbour : neighbours) {
            prune(row(neighbour));
        }
        for (int neighbour : neighbours) {
            bridge(neighbour, neighbours);
        }
    }

    private void bridge(int leaf, int[] candidates) {
        int nearest = leaf;
        float best = Float.NEGATIVE_INFINITY;
        for (int candidate : candidates) {
            if (candidate != leaf && !linked(candidate, leaf)) {
                float cosine = Codes.similarity(shape.leaves.get(leaf), shape.leaves.get(candidate));
                if (cosine > best) {
                    best = cosine;
                    nearest = candidate;
                }
            }
        }
        if (nearest != leaf) {
            add(nearest, leaf, best, false);
        }
    }

    private boolean linked(int from, int to) {
        int[] row = row(from);
        for (int i = 0; i < count(row); i++) {
            if (target(row, i) == to) {
                return true;
            }
        }
        return false;
    }

    private void add(int from, int to, float cosine, boolean insist) {
        int[] row = row(from);
        if (count(row) == MAX && shape.leaves.size() <= shape.lastLeaf) {
            prune(row);
        }
        int count = count(row);
        if (count == MAX) {
            if (!insist && cosine <= cosine(row, DISPENSABLE)) {
                return;
            }
            count--;
            for (int i = DISPENSABLE; i < count; i++) {
                move(row, i + 1, i);
            }
        } else if (count == room(row)) {
            row = resized(row, Math.min(MAX, count + GROWTH));
            rows.put(from, row);
        }
        int at = count;
        for (; at > 0 && cosine(row, at - 1) < cosine; at--) {
            move(row, at - 1, at);
        }
        row[FIRST + at] = to;
        row[FIRST + room(row) + at] = Float.floatToRawIntBits(cosine);
        row[0] = count + 1;
    }

    /** A copy of a row without spare room, and without any cosine to a removed leaf. */
    int[] trimmed(int leaf) {
        int[] row = row(leaf).clone();
        prune(row);
        return resized(row, count(row));
    }

    private void prune(int[] row) {
        int live = 0;
        for (int i = 0; i < count(row); i++) {
            if (shape.contains(target(row, i))) {
                move(row, i, live++);
            }
        }
        row[0] = live;
    }

    private static void move(int[] row, int from, int to) {
        row[FIRST + to] = row[FIRST + from];
        row[FIRST + room(row) + to] = row[FIRST + room(row) + from];
    }

    private static int[] resized(int[] row, int room) {
        int[] copy = new int[FIRST + 2 * room];
        System.arraycopy(row, 0, copy, 0, FIRST + count(row));
        System.arraycopy(row, FIRST + room(row), copy, FIRST + room, count(row));
        return copy;
    }
}
