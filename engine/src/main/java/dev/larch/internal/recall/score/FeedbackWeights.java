package dev.larch.internal.recall.score;

import dev.larch.Feedback;
import dev.larch.internal.entry.Change.FedBack;
import dev.larch.internal.entry.Units;
import dev.larch.internal.life.Likeness;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.recall.weight.Weights;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Terms;
import dev.larch.internal.tree.vector.Kernels;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the feedback on similar queries says about a new one. */
final class FeedbackWeights {

    private FeedbackWeights() {}

    /** Each memory's weight, from -1 to 1, for the memories in scope that have one. */
    static Map<Version, Double> of(Scope scope, Likeness likeness, Question question, Weights table) {
        float[] query = question.vector();
        Set<String> asked = new HashSet<>(question.terms());
        Map<Version, Double> weights = new LinkedHashMap<>();
        for (List<FedBack> ofOneMemory : scope.state().annotations().allFeedback()) {
            double sum = 0;
            for (FedBack given : ofOneMemory) {
                if (!scope.past() || Units.micros(given.feedback().time()) <= scope.now()) {
                    Feedback feedback = given.feedback();
                    double weight = weight(table, feedback.type(), likeness.of(Kernels.BEST.dot(query, given.query())));
                    boolean rating = weight != 0 && feedback.type() != Feedback.Type.CORRECTION;
                    sum += rating ? weight * sameWords(asked, feedback.query()) : weight;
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

    private static double weight(Weights table, Feedback.Type type, double likeness) {
        double near = ramp(likeness, table.of(Weight.SIMILAR_QUERY), 1);
        // A wrong boost costs one place, but a wrong blow loses the answer, so blows reach less far.
        double boost = near * near;
        double blow = -boost * boost;
        return switch (type) {
            case CORRECTION -> ramp(likeness, table.of(Weight.SIMILAR_TASK), table.of(Weight.SAME_TASK));
            case LIKE -> boost;
            case DISLIKE -> blow;
            case USED, COPIED -> table.of(Weight.IMPLICIT_RATING) * boost;
            case RETRIED -> table.of(Weight.IMPLICIT_RATING) * blow;
        };
    }

    /** From 0 to 1. Two questions that differ in one name have nearly the same vector, and different answers. */
    private static double sameWords(Set<String> asked, String rated) {
        Set<String> terms = new HashSet<>(Terms.of(rated));
        double shared = terms.stream().filter(asked::contains).count();
        return (shared + 1) / (terms.size() + asked.size() - shared + 1);
    }

    private static double ramp(double value, double from, double to) {
        return Math.max(0, Math.min(1, (value - from) / (to - from)));
    }
}
