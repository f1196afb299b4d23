package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.vector.Codes;
import java.util.Arrays;

/**
 * Ward's merging of weighted codes: the two groups whose union adds least to the spread go first. It has no seeds, so
 * the order of the codes hardly matters. It takes quadratic time and room.
 */
final class Ward {
    /** The products of the groups' sums. */
    private final double[][] products;

    private final double[] weights;
    private final int[] group;
    private final int[] partner;
    private final double[] cost;

    Ward(int[][] codes, int[] sizes) {
        int count = codes.length;
        products = new double[count][count];
        weights = Arrays.stream(sizes).asDoubleStream().toArray();
        group = new int[count];
        partner = new int[count];
        cost = new double[count];
        Arrays.setAll(group, i -> i);
        for (int i = 0; i < count; i++) {
            for (int j = 0; j <= i; j++) {
                products[i][j] = Codes.similarity(codes[i], codes[j]) * weights[i] * weights[j];
                products[j][i] = products[i][j];
            }
        }
    }

    /** Each code's group, numbered from 0, of at most so many. Groups whose means have the given cosine become one. */
    int[] groups(int most, double sameSubject) {
        for (int i = 0; i < group.length; i++) {
            findPartner(i);
        }
        int left = group.length;
        for (; left > most; left--) {
            int cheapest = -1;
            for (int i = 0; i < group.length; i++) {
                cheapest = weights[i] > 0 && (cheapest < 0 || cost[i] < cost[cheapest]) ? i : cheapest;
            }
            merge(cheapest, partner[cheapest]);
        }
        while (left > 2 && mergeNearest(sameSubject)) {
            left--;
        }
        int[] kept = Arrays.stream(group).distinct().sorted().toArray();
        return Arrays.stream(group).map(id -> Arrays.binarySearch(kept, id)).toArray();
    }

    private boolean mergeNearest(double least) {
        int[] live = Arrays.stream(group).distinct().toArray();
        double best = least;
        int first = -1;
        int second = -1;
        for (int a : live) {
            for (int b : live) {
                double cosine = products[a][b] / Math.sqrt(products[a][a] * products[b][b]);
                if (a < b && cosine > best) {
                    best = cosine;
                    first = a;
                    second = b;
                }
            }
        }
        if (first >= 0) {
            merge(first, second);
        }
        return first >= 0;
    }

    private void merge(int kept, int gone) {
        double square = products[kept][kept] + 2 * products[kept][gone] + products[gone][gone];
        for (int i = 0; i < group.length; i++) {
            products[kept][i] += products[gone][i];
            products[i][kept] = products[kept][i];
            group[i] = group[i] == gone ? kept : group[i];
        }
        products[kept][kept] = square;
        weights[kept] += weights[gone];
        weights[gone] = 0;
        // A union is never cheaper to join than the cheaper of its parts was, so other partners stand.
        for (int i = 0; i < group.length; i++) {
            if (weights[i] > 0 && (i == kept || partner[i] == kept || partner[i] == gone)) {
                findPartner(i);
            }
        }
    }

    /** Looks at the following groups first, so that equal codes do not all choose the same one. */
    private void findPartner(int a) {
        cost[a] = Double.POSITIVE_INFINITY;
        double own = products[a][a] / weights[a];
        for (int step = 1, b = a; step < group.length; step++) {
            b = b + 1 == group.length ? 0 : b + 1;
            if (weights[b] > 0) {
                double both = products[a][a] + 2 * products[a][b] + products[b][b];
                double added = own + products[b][b] / weights[b] - both / (weights[a] + weights[b]);
                if (added < cost[a]) {
                    cost[a] = added;
                    partner[a] = b;
                }
            }
        }
    }
}
