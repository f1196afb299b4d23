package dev.larch.bench.recall.method;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import smile.clustering.KMeans;
import smile.math.MathEx;
import smile.math.matrix.Matrix;
import smile.stat.distribution.MultivariateExponentialFamilyMixture;
import smile.stat.distribution.MultivariateGaussianDistribution;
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
    private static final int MOST_STEPS = 100;
    private static final double TOLERANCE = 1e-3;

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
                .flatMap(points -> best(points, asOne(points)).map(mixture -> members(mixture, points)))
                .orElse(List.of(all));
    }

    /** As {@link #cluster}, but every cluster is smaller than the whole, which has at least two points. */
    static List<List<Integer>> divide(double[][] vectors, long seed) {
        MathEx.setSeed(seed);
        Optional<double[][]> reduced = reduce(vectors);
        return reduced.flatMap(
                        points -> best(points, Double.NEGATIVE_INFINITY).map(mixture -> members(mixture, points)))
                .filter(parts -> parts.stream().allMatch(part -> part.size() < vectors.length))
                .orElseGet(() -> halve(reduced.orElse(vectors)));
    }

    private static List<List<Integer>> halve(double[][] points) {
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
        // Smile's PCA class takes the covariance's eigenvectors when points are few, which is far slower than this.
        double[] mean = MathEx.colMeans(vectors);
        double[][] centred = MathEx.clone(vectors);
        Arrays.stream(centred).forEach(vector -> MathEx.sub(vector, mean));
        Matrix.SVD svd = Matrix.of(centred).svd(true, true);
        double[] weights = Arrays.stream(svd.s)
                .limit(DIMENSIONS)
                .filter(length -> length > svd.s[0] / 1_000)
                .map(length -> length / svd.s[0] * SPREAD * Math.sqrt(vectors.length))
                .toArray();
        double[][] points = new double[vectors.length][weights.length];
        for (int point = 0; point < points.length; point++) {
            for (int axis = 0; axis < weights.length; axis++) {
                points[point][axis] = svd.U.get(point, axis) * weights[axis];
            }
        }
        return Optional.of(points);
    }

    private static double asOne(double[][] points) {
        MultivariateGaussianDistribution single = MultivariateGaussianDistribution.fit(points, true);
        return new MultivariateMixture(new MultivariateMixture.Component(1, single)).bic(points);
    }

    /** The best mixture of two or more components, if its BIC is above this one. Smile's BIC is higher for better. */
    private static Optional<MultivariateMixture> best(double[][] points, double toBeat) {
        double bic = toBeat;
        Optional<MultivariateMixture> best = Optional.empty();
        int most = Math.min(MOST_CLUSTERS, points.length / FEWEST_MEMBERS);
        for (int k = 2, chosen = 1; k <= most && k <= chosen + PATIENCE; k++) {
            Optional<MultivariateExponentialFamilyMixture> fit = fit(k, points);
            if (fit.isPresent() && fit.get().bic > bic) {
                bic = fit.get().bic;
                best = Optional.of(fit.get());
                chosen = k;
            }
        }
        return best;
    }

    private static Optional<MultivariateExponentialFamilyMixture> fit(int k, double[][] points) {
        try {
            return Optional.of(MultivariateExponentialFamilyMixture.fit(
                            points, seeds(k, points), 0, MOST_STEPS, TOLERANCE * points.length))
                    .filter(mixture -> Arrays.stream(mixture.components)
                            .allMatch(part -> part.priori * points.length >= FEWEST_MEMBERS));
        } catch (ArithmeticException | IllegalArgumentException collapsed) {
            // Smile does not regularize: a component that shrinks to one point has no Cholesky factor.
            return Optional.empty();
        }
    }

    private static MultivariateMixture.Component[] seeds(int k, double[][] points) {
        KMeans means = KMeans.fit(points, k);
        double[] variance = new double[points[0].length];
        Arrays.fill(variance, means.distortion / points.length / variance.length);
        return Arrays.stream(means.centroids)
                .map(centre -> new MultivariateMixture.Component(
                        1.0 / k, new MultivariateGaussianDistribution(centre, variance)))
                .toArray(MultivariateMixture.Component[]::new);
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
