package dev.larch.internal.recall.source;

import dev.larch.Signal;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.tree.topic.Probe;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How near leaves are to the question and, as far as it leans on them, to the recent turns. */
public final class VectorMatch {

    final SpaceCentre centre;
    final Closeness question;
    private final @Nullable Closeness recent;
    private final double questionWeight;
    private final double recentWeight;

    VectorMatch(SearchContext search, Probe probe, double leaning) {
        centre = new SpaceCentre(search.space.topics());
        question = new Closeness(search, centre, probe, search.question.vector());
        if (leaning > 0) {
            float[] blend = blend(search.question.recentTurns(), search.weights.of(Weight.RECENT_FADE));
            recent = new Closeness(search, centre, search.space.topics().probe(blend), blend);
        } else {
            recent = null;
        }
        double scale = search.uses(Signal.COSINE) ? 1 / Math.hypot(leaning, 1 - leaning) : 0;
        questionWeight = scale * (1 - leaning);
        recentWeight = scale * leaning;
    }

    private static float[] blend(List<Question.RecentTurn> turns, double fade) {
        float[] sum = new float[turns.get(0).vector().length];
        for (Question.RecentTurn turn : turns) {
            for (int i = 0; i < sum.length; i++) {
                sum[i] = (float) (sum[i] * fade + turn.vector()[i]);
            }
        }
        VectorMath.normalize(sum);
        return sum;
    }

    List<Closeness> all() {
        return recent == null ? List.of(question) : List.of(recent, question);
    }

    /** Brings the codes of nodes into the processor's cache together. */
    public void prefetch(int[] nodes) {
        question.probe.prefetch(nodes);
    }

    /** A node's plain cosine with the question. */
    public double cosine(int node) {
        return question.cosine(node);
    }

    /** A node's standard score. */
    public double of(int node) {
        return questionWeight * question.of(node) + ofRecent(node);
    }

    /** The part of {@link #of} that comes from the recent turns. */
    public double ofRecent(int node) {
        return recent == null ? 0 : recentWeight * recent.of(node);
    }

    /** The comparisons that the question's probe has not counted. */
    public int otherComparisons() {
        return centre.comparisons() + (recent == null ? 0 : recent.probe.comparisons());
    }
}
