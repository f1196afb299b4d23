package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.vector.Codes;
import dev.larch.internal.tree.vector.Kernels;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One run of spherical k-means over the subjects of nodes, each weighing as much as its leaves. */
final class KMeans {
    private static final int ROUNDS = 2;

    private final Shape shape;
    private final int[] pieces;
    private final int[][] codes;
    private final int[] nearest;
    private final float[] similarity;
    private int[][] centres;
    private int comparisons;

    KMeans(Shape shape, int[] pieces, int[][] codes, int k) {
        this.shape = shape;
        this.pieces = pieces;
        this.codes = codes;
        centres = new int[k][];
        nearest = new int[pieces.length];
        similarity = new float[pieces.length];
    }

    int comparisons() {
        return comparisons;
    }

    /** At most k groups, none empty, and none with nearly all the pieces. */
    List<int[]> groups() {
        for (int round = 0; round < ROUNDS; round++) {
            moveCentres();
            Arrays.fill(similarity, -2);
            for (int centre = 0; centre < centres.length; centre++) {
                attract(centre);
            }
        }
        List<int[]> groups = collect();
        if (groups.stream().anyMatch(group -> group.length > pieces.length * 7 / 8)) {
            // Equal or orthogonal vectors have no clusters, and peeling a few off at a time would take quadratic time.
            Arrays.setAll(nearest, i -> i * centres.length / pieces.length);
            return collect();
        }
        return groups;
    }

    /** Starts from Ward's groups, which are better and cost more. */
    void seedByMerging(double sameSubject) {
        int[] sizes = Arrays.stream(pieces).map(shape::size).toArray();
        System.arraycopy(new Ward(codes, sizes).groups(centres.length, sameSubject), 0, nearest, 0, nearest.length);
        comparisons += pieces.length * (pieces.length + 1) / 2;
        centres = new int[Arrays.stream(nearest).max().orElseThrow() + 1][codes[0].length];
    }

    /** Starts as k-means++ does. */
    void seedByDrawing() {
        Arrays.fill(similarity, -2);
        for (int centre = 0; centre < centres.length; centre++) {
            centres[centre] = codes[draw(centre)].clone();
            attract(centre);
        }
    }

    /** Draws a piece, preferring the large and those far from every centre so far. */
    private int draw(int centre) {
        double total = 0;
        for (int i = 0; i < pieces.length; i++) {
            total += appeal(i);
        }
        long random = HashCommon.murmurHash3((long) shape.lastLeaf << 8 | centre + 1);
        double left = total * ((random >>> 11) * 0x1p-53);
        for (int i = 0; i < pieces.length - 1; i++) {
            left -= appeal(i);
            if (left < 0) {
                return i;
            }
        }
        return pieces.length - 1;
    }

    private double appeal(int piece) {
        return (1.0 - similarity[piece]) * shape.size(pieces[piece]);
    }

    private void attract(int centre) {
        for (int i = 0; i < pieces.length; i++) {
            float candidate = Codes.similarity(codes[i], centres[centre]);
            if (candidate > similarity[i]) {
                similarity[i] = candidate;
                nearest[i] = centre;
            }
        }
        comparisons += pieces.length;
    }

    private void moveCentres() {
        int[] sum = new int[Codes.width(codes[0])];
        for (int centre = 0; centre < centres.length; centre++) {
            Arrays.fill(sum, 0);
            for (int i = 0; i < pieces.length; i++) {
                if (nearest[i] == centre) {
                    Kernels.BEST.add(codes[i], shape.size(pieces[i]), sum);
                }
            }
            Codes.encode(sum, centres[centre]);
        }
    }

    private List<int[]> collect() {
        List<int[]> groups = new ArrayList<>();
        IntArrayList members = new IntArrayList();
        for (int centre = 0; centre < centres.length; centre++) {
            members.clear();
            for (int i = 0; i < pieces.length; i++) {
                if (nearest[i] == centre) {
                    members.add(pieces[i]);
                }
            }
            if (!members.isEmpty()) {
                groups.add(members.toIntArray());
            }
        }
        return groups;
    }
}
