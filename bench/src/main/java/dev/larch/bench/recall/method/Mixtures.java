package dev.larch.bench.recall.method;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import smile.feature.extraction.PCA;
import smile.math.MathEx;
import smile.stat.distribution.MultivariateGaussianDistribution;
import smile.stat.distribution.MultivariateGaussianMixture;
import smile.stat.distribution.MultivariateMixture;

/**
 * RAPTOR's soft clustering: reduce to ten dimensions, then fit the Gaussian mixture with the best BIC.
 *
 * <p>The paper reduces with UMAP. Smile's UMAP drops the points outside its graph's largest component, so this uses
 * PCA, whose axes are uncorrelated and suit diagonal covariances.
 */
final class Mixtures {
    /** No more points than this stay one cluster, as in RAPTOR. */
    static final int FEW = 11;

    private static final int DIMENSIONS = 10;
    private static final int MOST_CLUSTERS = 50;
    private static final double MEMBERSHIP = 0.1;

    /** How many larger mixtures in a row may fail to beat the best before the search ends. */
    private static final int PATIENCE = 4;

    /** A component on fewer points has next to no variance, and so a likelihood that no penalty outweighs. */
    private static final int FEWEST_MEMBERS = 3;

    /** Smile ends EM after one step if the log-likelihood is negative. At this scale it is positive. */
    private static final double SPREAD = 0.1;

    private Mixtures() {}

    /** Returns the places of each cluster's members. A point is in at least one cluster, and may be in several. */
    static List<List<Integer>> cluster(double[][] vectors, long seed) {
        List<Integer> all = IntStream.range(0, vectors.length).boxed().toList();
        if (vectors.length <= FEW) {
            return List.of(all);
        }
        MathEx.setSeed(seed);
        return reduce(vectors)
                .flatMap(points -> best(points).map(mixture -> members(mixture, points)))
                .orElse(List.of(all));
    }

    /** Halves a cluster along its main axis, for when it is too long to summarize and no mixture splits it. */
    static List<List<Integer>> halve(double[][] vectors) {
        double[][] points = reduce(vectors).orElse(vectors);
        List<Integer> order = IntStream.range(0, points.length)
                .boxed()
                .sorted(Comparator.comparingDouble(place -> points[place][0]))
                .toList();
        return List.of(order.subList(0, order.size() / 2), order.subList(order.size() / 2, order.size()));
    }

    /** Empty if the vectors are all alike. Axes along which nothing varies are left out. */
    private static Optional<double[][]> reduce(double[][] vectors) {
        if (Arrays.stream(vectors).allMatch(vector -> MathEx.squaredDistance(vector, vectors[0]) < 1e-9)) {
            return Optional.empty();
        }
        PCA pca = PCA.fit(vectors);
        int axes = (int) Arrays.stream(pca.varianceProportion())
                .limit(DIMENSIONS)
                .filter(share -> share > 1e-6)
                .count();
        double[][] points = pca.getProjection(axes).apply(vectors);
        double scale = SPREAD / MathEx.colSds(points)[0];
        Arrays.stream(points).forEach(point -> MathEx.scale(scale, point));
        return Optional.of(points);
    }

    /** Empty if one Gaussian fits best. */
    private static Optional<MultivariateMixture> best(double[][] points) {
        MultivariateGaussianDistribution single = MultivariateGaussianDistribution.fit(points, true);
        double bic = new MultivariateMixture(new MultivariateMixture.Component(1, single)).bic(points);
        Optional<MultivariateMixture> best = Optional.empty();
        int most = Math.min(MOST_CLUSTERS, points.length / FEWEST_MEMBERS);
        for (int k = 2, chosen = 1; k <= most && k <= chosen + PATIENCE; k++) {
            Optional<MultivariateGaussianMixture> fit = fit(k, points);
            if (fit.isPresent() && fit.get().bic > bic) {
                bic = fit.get().bic;
                best = Optional.of(fit.get());
                chosen = k;
            }
        }
        return best;
    }

    private static Optional<MultivariateGaussianMixture> fit(int k, double[][] points) {
        try {
            return Optional.of(MultivariateGaussianMixture.fit(k, points, true))
                    .filter(mixture -> Arrays.stream(mixture.components)
                            .allMatch(part -> part.priori * points.length >= FEWEST_MEMBERS));
        } catch (ArithmeticException | IllegalArgumentException collapsed) {
            // Smile does not regularize: a component that shrinks to one point has no Cholesky factor.
            return Optional.empty();
        }
    }

    private static List<List<Integer>> members(MultivariateMixture mixture, double[][] points) {
        List<List<Integer>> clusters = new ArrayList<>();
        Arrays.stream(mixture.components).forEach(component -> clusters.add(new ArrayList<>()));
        for (int place = 0; place < points.length; place++) {
            double[] chances = mixture.posteriori(points[place]);
            int likeliest = MathEx.whichMax(chances);
            for (int c = 0; c < chances.length; c++) {
                if (c == likeliest || chances[c] > MEMBERSHIP) {
                    clusters.get(c).add(place);
                }
            }
        }
        return clusters.stream().filter(cluster -> !cluster.isEmpty()).toList();
    }
}
