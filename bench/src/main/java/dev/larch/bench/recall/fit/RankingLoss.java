package dev.larch.bench.recall.fit;

import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.recall.weight.Weights;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import smile.math.BFGS;
import smile.math.DifferentiableMultivariateFunction;

/**
 * How badly weights rank the evidence of some questions. Each piece of evidence competes alone with all that is not
 * evidence, and its loss is bounded on both sides: one that no weights can reach pulls at none, and one that is safely
 * among the first pulls no more.
 */
final class RankingLoss implements DifferentiableMultivariateFunction {
    private static final long serialVersionUID = 1;
    private static final double HOPELESS = 0.005;
    private static final double SAFE = 0.25;
    /** How hard each column is held to its start. Those that few questions bear on are held hardest. */
    private static final double[] HOLDS = {8e-4, 1e-4, 5e-5, 4e-3, 2e-3, 4e-3};

    /** The rows with a signal, which come first. */
    private static final int ROWS = (int) Arrays.stream(Weight.values())
            .takeWhile(row -> row.signal() != null)
            .count();

    private static final int STEPS = 100;
    private static final int STARTS = 60;

    /** One question's pool. {@code share} is what each piece of its evidence counts. */
    @SuppressWarnings("ArrayRecordComponent")
    record Example(double[] degrees, List<float[]> measures, boolean[] evidence, double share) {}

    private final transient List<Example> examples;
    private final double total;
    private final double[] start = fitted(Weights.start());

    private RankingLoss(List<Example> examples) {
        this.examples = examples;
        total = examples.stream()
                .mapToDouble(example -> example.share()
                        * IntStream.range(0, example.evidence().length)
                                .filter(i -> example.evidence()[i])
                                .count())
                .sum();
    }

    /** The table with the least loss that is reached from another, to two decimals. */
    static double[][] fit(List<Example> examples, double[][] from) {
        RankingLoss loss = new RankingLoss(examples);
        double[] table = fitted(from);
        // The loss is not convex, and L-BFGS stops where it meets a bend the wrong way. From there it starts afresh.
        double gain = 1;
        for (int start = 0; start < STARTS && gain > 1e-4; start++) {
            gain = loss.f(table) - BFGS.minimize(loss, 10, table, 1e-4, STEPS);
        }
        double[][] columns = Weights.start();
        for (int i = 0; i < table.length; i++) {
            columns[i / ROWS][i % ROWS] = table[i] == loss.start[i] ? table[i] : Math.round(100 * table[i]) / 100.0;
        }
        return columns;
    }

    private static double[] fitted(double[][] columns) {
        return Arrays.stream(columns)
                .flatMapToDouble(column -> Arrays.stream(column, 0, ROWS))
                .toArray();
    }

    @Override
    public double f(double[] table) {
        return g(table, new double[table.length]);
    }

    @Override
    public double g(double[] table, double[] gradient) {
        double loss = 0;
        for (int i = 0; i < table.length; i++) {
            double hold = HOLDS[i / ROWS];
            loss += hold * Math.pow(table[i] - start[i], 2);
            gradient[i] = 2 * hold * (table[i] - start[i]);
        }
        for (Example example : examples) {
            double[] weights = new double[ROWS];
            double[] pull = new double[ROWS];
            for (int i = 0; i < table.length; i++) {
                weights[i % ROWS] += example.degrees()[i / ROWS] * table[i];
            }
            loss += example.share() / total * loss(example, weights, pull);
            for (int i = 0; i < table.length; i++) {
                gradient[i] += example.share() / total * example.degrees()[i / ROWS] * pull[i % ROWS];
            }
        }
        return loss;
    }

    private static double loss(Example example, double[] weights, double[] pull) {
        double[] odds = example.measures().stream()
                .mapToDouble(measures -> dot(measures, weights))
                .toArray();
        double best = Arrays.stream(odds).max().orElse(0);
        double others = 1e-9;
        for (int i = 0; i < odds.length; i++) {
            odds[i] = Math.exp(odds[i] - best);
            others += example.evidence()[i] ? 0 : odds[i];
        }
        double loss = 0;
        double[] slopes = new double[odds.length];
        double sum = 0;
        for (int i = 0; i < odds.length; i++) {
            if (example.evidence()[i]) {
                double chance = odds[i] / (odds[i] + others);
                loss += Math.log((chance + SAFE) / (chance + HOPELESS));
                slopes[i] = chance * (1 - chance) * (1 / (chance + SAFE) - 1 / (chance + HOPELESS));
                sum += slopes[i];
            }
        }
        for (int i = 0; i < odds.length; i++) {
            double slope = example.evidence()[i] ? slopes[i] : -sum * odds[i] / others;
            float[] measures = example.measures().get(i);
            for (int row = 0; row < ROWS && Math.abs(slope) > 1e-7; row++) {
                pull[row] += slope * measures[row];
            }
        }
        return loss;
    }

    private static double dot(float[] measures, double[] weights) {
        double sum = 0;
        for (int row = 0; row < ROWS; row++) {
            sum += measures[row] * weights[row];
        }
        return sum;
    }
}
