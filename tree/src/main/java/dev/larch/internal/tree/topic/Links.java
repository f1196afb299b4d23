package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.vector.Codes;
import java.util.Arrays;

/**
 * Each leaf's links to near leaves.
 *
 * <p>A row is the number of links and then, nearest first, each link's target and the float bits of its cosine. A link
 * may outlive its target: ids are never used again, so readers skip it, and it makes way for the next new link.
 */
final class Links {
    static final int MAX = Integer.getInteger("max", 32);
    static final int CHOSEN = Integer.getInteger("chosen", 16);
    static final int ALWAYS = Integer.getInteger("always", 4);
    static final float SLACK = Integer.getInteger("slack", 120) / 100f;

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

    static int target(int[] row, int index) {
        return row[1 + 2 * index];
    }

    private static float cosine(int[] row, int index) {
        return Float.intBitsToFloat(row[2 + 2 * index]);
    }

    /** The leaves that one links to, nearest first. */
    int[] of(int leaf) {
        int[] row = row(leaf);
        int[] targets = new int[count(row)];
        int live = 0;
        for (int i = 0; i < targets.length; i++) {
            if (shape.contains(target(row, i))) {
                targets[live++] = target(row, i);
            }
        }
        return live == targets.length ? targets : Arrays.copyOf(targets, live);
    }

    /** Links a new leaf both ways to those of its near leaves that lie in different directions. */
    void connect(int leaf, Found near, Search search) {
        int[] chosen = new int[CHOSEN];
        int count = 0;
        rows.put(leaf, new int[1 + 2 * Math.min(CHOSEN, near.size())]);
        for (int i = 0; i < near.size() && count < CHOSEN; i++) {
            int candidate = near.nodes()[i];
            float cosine = near.scores()[i];
            if (count < ALWAYS || !covered(candidate, cosine, chosen, count, search)) {
                chosen[count++] = candidate;
                add(leaf, candidate, cosine);
                add(candidate, leaf, cosine);
            }
        }
    }

    private boolean covered(int candidate, float cosine, int[] chosen, int count, Search search) {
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
        int[] neighbours = of(leaf);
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
            add(nearest, leaf, best);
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

    private void add(int from, int to, float cosine) {
        int[] row = row(from);
        if (count(row) == MAX && shape.leaves.size() <= shape.lastLeaf) {
            prune(row);
        }
        int count = count(row);
        if (count == MAX) {
            if (cosine <= cosine(row, --count)) {
                return;
            }
        } else if (1 + 2 * count == row.length) {
            row = Arrays.copyOf(row, 1 + 2 * Math.min(MAX, count + 8));
            rows.put(from, row);
        }
        int at = count;
        while (at > 0 && cosine(row, at - 1) < cosine) {
            at--;
        }
        System.arraycopy(row, 1 + 2 * at, row, 3 + 2 * at, 2 * (count - at));
        row[1 + 2 * at] = to;
        row[2 + 2 * at] = Float.floatToRawIntBits(cosine);
        row[0] = count + 1;
    }

    /** A copy of a row without spare room, and without any cosine to a removed leaf. */
    int[] trimmed(int leaf) {
        int[] row = row(leaf).clone();
        prune(row);
        return Arrays.copyOf(row, 1 + 2 * count(row));
    }

    private void prune(int[] row) {
        int live = 0;
        for (int i = 0; i < count(row); i++) {
            if (shape.contains(target(row, i))) {
                System.arraycopy(row, 1 + 2 * i, row, 1 + 2 * live++, 2);
            }
        }
        row[0] = live;
    }
}
