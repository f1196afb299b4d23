package dev.larch.internal.recall;

import dev.larch.Feedback;
import dev.larch.internal.entry.Change.FedBack;
import dev.larch.internal.entry.Units;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.Version;
import dev.larch.internal.tree.vector.Kernels;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the feedback on similar queries says about a new one. */
final class Reactions {
    private static final double SIMILAR = 0.75;
    private static final double SAME = 0.9;

    /** A correction is about a kind of task, so it reaches further than a rating of one answer. */
    private static final double SIMILAR_TASK = 0.45;

    private static final double SAME_TASK = 0.7;

    private Reactions() {}

    /** Each memory's weight, from -1 to 1, for the memories in scope that have one. */
    static Map<Version, Double> to(Scope scope, float[] query) {
        Map<Version, Double> weights = new LinkedHashMap<>();
        for (List<FedBack> ofOneMemory : scope.state().annotations().allFeedback()) {
            double sum = 0;
            for (FedBack given : ofOneMemory) {
                if (!scope.past() || Units.micros(given.feedback().time()) <= scope.now()) {
                    sum += weight(given.feedback().type(), Kernels.BEST.dot(query, given.query()));
                }
            }
            double weight = Math.max(-1, Math.min(1, sum));
            if (weight != 0) {
                scope.find(ofOneMemory.get(0).id())
                        .filter(version -> version.leaves > 0)
                        .ifPresent(version -> weights.put(version, weight));
            }
        }
        return weights;
    }

    private static double weight(Feedback.Type type, double cosine) {
        return switch (type) {
            case CORRECTION -> ramp(cosine, SIMILAR_TASK, SAME_TASK);
            case LIKE -> ramp(cosine, SIMILAR, SAME);
            case DISLIKE -> -ramp(cosine, SIMILAR, SAME);
            case USED, COPIED -> 0.4 * ramp(cosine, SIMILAR, SAME);
            case RETRIED -> -0.4 * ramp(cosine, SIMILAR, SAME);
        };
    }

    private static double ramp(double value, double from, double to) {
        return Math.max(0, Math.min(1, (value - from) / (to - from)));
    }
}
