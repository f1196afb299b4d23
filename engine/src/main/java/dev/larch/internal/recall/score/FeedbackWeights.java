package dev.larch.internal.recall.score;

import dev.larch.Feedback;
import dev.larch.internal.entry.Units;
import dev.larch.internal.life.Likeness;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.recall.weight.Weights;
import dev.larch.internal.state.FeedbackIndex;
import dev.larch.internal.state.FeedbackIndex.RatedQuery;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.Version;
import dev.larch.internal.text.Word;
import dev.larch.internal.tree.vector.Kernels;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the feedback on similar queries says about a new one. */
final class FeedbackWeights {
    private static final int MOST_SIMILAR = 64;

    private record Similar(RatedQuery query, double likeness) {}

    private FeedbackWeights() {}

    /** The sum of each memory's feedback, in which one like for this very query is 1, for those in scope that have any. */
    static Map<Version, Double> of(Scope scope, Likeness likeness, Question question, Weights table) {
        FeedbackIndex index = scope.state().annotations().feedback();
        if (index.isEmpty()) {
            return Map.of();
        }
        Set<String> asked = new LinkedHashSet<>(question.terms());
        // What was right for one day or session says nothing of another, however alike the two questions are.
        List<String> when = question.words().stream()
                .filter(question.times()::covers)
                .map(Word::term)
                .toList();
        List<Similar> similar = index.near(question.text(), asked).stream()
                .map(rated -> new Similar(rated, likeness.of(Kernels.BEST.dot(question.vector(), rated.vector()))))
                .filter(rated -> rated.likeness() > table.of(Weight.SIMILAR_TASK))
                .sorted(Comparator.comparingDouble(rated -> -rated.likeness()))
                .limit(MOST_SIMILAR)
                .toList();
        Map<String, Double> sums = new LinkedHashMap<>();
        for (Similar rated : similar) {
            double words = rated.query().terms().containsAll(when)
                    ? sameWords(asked, rated.query().terms())
                    : 0;
            rated.query()
                    .feedback()
                    .filter(given ->
                            !scope.past() || Units.micros(given.feedback().time()) <= scope.now())
                    .forEach(given -> {
                        Feedback.Type type = given.feedback().type();
                        double weight = weight(table, type, rated.likeness());
                        sums.merge(given.id(), type == Feedback.Type.CORRECTION ? weight : weight * words, Double::sum);
                    });
        }
        Map<Version, Double> weights = new LinkedHashMap<>();
        sums.forEach((id, sum) -> scope.find(id)
                .filter(version -> sum != 0 && version.leaves > 0)
                .ifPresent(version -> weights.put(version, sum)));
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
    private static double sameWords(Set<String> asked, Set<String> terms) {
        double shared = terms.stream().filter(asked::contains).count();
        return (shared + 1) / (terms.size() + asked.size() - shared + 1);
    }

    private static double ramp(double value, double from, double to) {
        return Math.max(0, Math.min(1, (value - from) / (to - from)));
    }
}
