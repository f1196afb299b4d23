package dev.larch.internal.rank;

import dev.larch.Signal;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.tree.topic.Found;
import dev.larch.internal.tree.topic.Probe;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How near leaves are to the question and, as far as it leans on them, to the recent turns. */
final class Meaning {
    /** Each turn counts this much of the one after it. */
    static final double FADE = 0.5;

    final Centre centre;
    final Closeness question;
    private final @Nullable Closeness recent;
    private final double questionWeight;
    private final double recentWeight;

    Meaning(SpaceView corpus, Ask ask, Probe probe, double leaning) {
        centre = new Centre(corpus.topics());
        question = new Closeness(corpus, centre, probe, ask.question().vector());
        if (leaning > 0) {
            float[] blend = blend(ask.recentTurns());
            recent = new Closeness(corpus, centre, corpus.topics().probe(blend), blend);
        } else {
            recent = null;
        }
        double scale = ask.uses(Signal.COSINE) ? 1 / Math.hypot(leaning, 1 - leaning) : 0;
        questionWeight = scale * (1 - leaning);
        recentWeight = scale * leaning;
    }

    private static float[] blend(List<Ask.Embedded> turns) {
        float[] sum = new float[turns.get(0).vector().length];
        for (Ask.Embedded turn : turns) {
            for (int i = 0; i < sum.length; i++) {
                sum[i] = (float) (sum[i] * FADE + turn.vector()[i]);
            }
        }
        Vectors.normalize(sum);
        return sum;
    }

    /** Adds what a search finds for the question and for the recent turns, and returns the count for the question. */
    int collect(Function<Probe, Found> search, IntList leaves) {
        if (recent != null) {
            collect(recent, search, leaves);
        }
        return collect(question, search, leaves);
    }

    private static int collect(Closeness closeness, Function<Probe, Found> search, IntList leaves) {
        Found found = search.apply(closeness.probe);
        for (int i = 0; i < found.size(); i++) {
            closeness.remember(found.nodes()[i], found.scores()[i]);
            leaves.add(found.nodes()[i]);
        }
        if (found.size() > 0) {
            closeness.keepWithinReach(found.nodes()[0]);
        }
        return found.size();
    }

    /** A node's standard score. */
    double of(int node) {
        return questionWeight * question.of(node) + ofRecent(node);
    }

    /** The part of {@link #of} that comes from the recent turns. */
    double ofRecent(int node) {
        return recent == null ? 0 : recentWeight * recent.of(node);
    }

    /** The comparisons that the question's probe has not counted. */
    int otherComparisons() {
        return centre.comparisons() + (recent == null ? 0 : recent.probe.comparisons());
    }
}
