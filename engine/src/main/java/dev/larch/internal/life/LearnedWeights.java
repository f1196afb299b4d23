package dev.larch.internal.life;

import dev.larch.Feedback;
import dev.larch.Hit;
import dev.larch.Intent;
import dev.larch.Recall;
import dev.larch.Signal;
import dev.larch.internal.entry.Change.FedBack;
import dev.larch.internal.state.Scope;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A space's own factor for each signal, fitted so that the hits that were approved of beat the others of their recalls.
 *
 * <p>An approval is journalled with those hits' shares, so the factors are a function of the feedback that is there: the
 * same on every replica, and as if a forgotten memory had never been rated. The model is a softmax over the hits, mixed
 * with the chance that a rating is arbitrary, which keeps a wrong one from pulling hard.
 */
public final class LearnedWeights {
    /** In the order of a hit's shares in the journal, which never changes. */
    public static final List<Signal> SIGNALS = List.of(
            Signal.COSINE,
            Signal.TERMS,
            Signal.NEIGHBOURS,
            Signal.SESSION,
            Signal.TOPIC,
            Signal.LINKS,
            Signal.SPEAKER,
            Signal.DATE,
            Signal.SALIENCE);

    private static final Set<Intent> BY_COVERAGE = Set.of(Intent.PERIOD, Intent.AGENDA, Intent.OVERVIEW);
    private static final int WIDTH = SIGNALS.size();
    private static final int RIVALS = 9;
    private static final int FEWEST_QUERIES = 16;
    private static final double LOG_ODDS_PER_SCORE = 15;
    private static final double ARBITRARY = 0.3;
    /** The precision of the prior on a factor's logarithm, and on that of the softmax's own sharpness. */
    private static final double PRIOR = 6;

    private static final double SHARPNESS_PRIOR = 1;
    private static final double MOST = StrictMath.log(4);
    private static final double LONGEST_STEP = 0.25;
    private static final int STEPS = 24;

    private LearnedWeights() {}

    public static boolean learnsFrom(Feedback.Type type) {
        return type == Feedback.Type.LIKE || type == Feedback.Type.USED || type == Feedback.Type.COPIED;
    }

    /**
     * The shares of the hit with an id, and then those of its best rivals; none unless there are both, or if the hits
     * were chosen to cover a span or a subject.
     */
    public static float[] shares(String id, Recall recall) {
        List<Hit> hits = BY_COVERAGE.contains(recall.intent()) ? List.of() : recall.hits();
        List<Hit> rows = Stream.concat(
                        hits.stream().filter(hit -> hit.id().equals(id)),
                        hits.stream().filter(hit -> !hit.id().equals(id)).limit(RIVALS))
                .toList();
        float[] shares = new float[rows.size() > 1 && rows.get(0).id().equals(id) ? rows.size() * WIDTH : 0];
        for (int i = 0; i < shares.length; i++) {
            shares[i] = rows.get(i / WIDTH)
                    .signals()
                    .getOrDefault(SIGNALS.get(i % WIDTH), 0.0)
                    .floatValue();
        }
        return shares;
    }

    /** A factor from a quarter to four for each of {@link #SIGNALS}, or none if there is too little to go by. */
    public static double[] of(Scope scope) {
        return scope.state()
                .annotations()
                .feedback()
                .learned(scope.past() ? scope.now() : Long.MAX_VALUE, LearnedWeights::fit);
    }

    /** Damped Newton steps on the logarithms, each by its own curvature. The last is that of the sharpness. */
    static double[] fit(List<FedBack> lessons) {
        if (lessons.stream().map(given -> given.feedback().query()).distinct().count() < FEWEST_QUERIES) {
            return new double[0];
        }
        double[] logs = new double[WIDTH + 1];
        for (int step = 0; step < STEPS; step++) {
            double[] scales = new double[WIDTH];
            Arrays.setAll(scales, i -> LOG_ODDS_PER_SCORE * StrictMath.exp(logs[i] + logs[WIDTH]));
            double[] slope = new double[WIDTH + 1];
            double[] curvature = new double[WIDTH + 1];
            lessons.forEach(lesson -> add(lesson.shares(), scales, slope, curvature));
            for (int i = 0; i <= WIDTH; i++) {
                double prior = i < WIDTH ? PRIOR : SHARPNESS_PRIOR;
                double move = (slope[i] - prior * logs[i]) / (curvature[i] + prior) / 2;
                logs[i] = within(MOST, logs[i] + within(LONGEST_STEP, move));
            }
        }
        return Arrays.stream(logs, 0, WIDTH).map(StrictMath::exp).toArray();
    }

    private static void add(float[] shares, double[] scales, double[] slope, double[] curvature) {
        double[][] hits = new double[shares.length / WIDTH][WIDTH + 1];
        double best = Double.NEGATIVE_INFINITY;
        for (int hit = 0; hit < hits.length; hit++) {
            for (int i = 0; i < WIDTH; i++) {
                hits[hit][i] = shares[hit * WIDTH + i] * scales[i];
                hits[hit][WIDTH] += hits[hit][i];
            }
            best = Math.max(best, hits[hit][WIDTH]);
        }
        double[] odds = new double[hits.length];
        double total = 0;
        for (int hit = 0; hit < hits.length; hit++) {
            odds[hit] = StrictMath.exp(hits[hit][WIDTH] - best);
            total += odds[hit];
        }
        double meant = (1 - ARBITRARY) * odds[0] / total;
        double belief = meant / (meant + ARBITRARY / hits.length);
        for (int i = 0; i <= WIDTH; i++) {
            double mean = 0;
            double square = 0;
            for (int hit = 0; hit < hits.length; hit++) {
                mean += odds[hit] / total * hits[hit][i];
                square += odds[hit] / total * hits[hit][i] * hits[hit][i];
            }
            slope[i] += belief * (hits[0][i] - mean);
            curvature[i] += belief * (square - mean * mean);
        }
    }

    private static double within(double most, double value) {
        return Math.max(-most, Math.min(most, value));
    }
}
