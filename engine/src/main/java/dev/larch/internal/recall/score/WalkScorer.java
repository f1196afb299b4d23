package dev.larch.internal.recall.score;

import dev.larch.Signal;
import dev.larch.internal.state.Leaves;
import java.util.List;

/**
 * Favours the memories under the node of the time tree where a model's walk stopped. It decides only between near
 * equals, so that a model that stops anywhere costs next to nothing.
 */
public record WalkScorer(int node) implements Scorer {
    private static final double LOG_ODDS = 1;

    @Override
    public void score(List<Candidate> candidates, Candidates pool) {
        for (Candidate candidate : candidates) {
            if (candidate.node == node || Leaves.isUnder(pool.search.space.timeline(), candidate.node, node)) {
                candidate.add(Signal.SESSION, LOG_ODDS);
            }
        }
    }
}
