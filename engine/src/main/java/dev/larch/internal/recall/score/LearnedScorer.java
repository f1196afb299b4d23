package dev.larch.internal.recall.score;

import dev.larch.Signal;
import dev.larch.internal.life.LearnedWeights;
import java.util.List;

/** Weighs the signals as the space's feedback has taught it. The difference is the feedback's share. */
public final class LearnedScorer implements Scorer {
    @Override
    public void score(List<Candidate> candidates, Candidates pool) {
        double[] factors = LearnedWeights.of(pool.search.scope);
        for (int i = 0; i < factors.length; i++) {
            for (Candidate candidate : candidates) {
                candidate.add(Signal.FEEDBACK, (factors[i] - 1) * candidate.share(LearnedWeights.SIGNALS.get(i)));
            }
        }
    }
}
