package dev.larch.internal.recall.score;

import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.text.Trait;
import dev.larch.internal.tree.Hierarchy;
import java.util.List;

/** What a turn borrows from those around it: only what it lacks, so that a run of like turns does not lift itself. */
public final class NeighbourScorer implements Scorer {
    private static final List<Weight> LENT = List.of(
            Weight.LENT_BY_SECOND_BEFORE, Weight.LENT_BY_BEFORE, Weight.LENT_BY_AFTER, Weight.LENT_BY_SECOND_AFTER);
    private static final int PREVIOUS = 1;

    @Override
    public void score(List<Candidate> turns, Candidates pool) {
        turns.forEach(turn -> score(turn, pool));
    }

    private static void score(Candidate turn, Candidates pool) {
        SearchContext search = pool.search;
        int[] around = turn.around(search);
        float[] borrowed = new float[turn.match.length];
        double closest = turn.closeness;
        double need = need(turn, pool);
        for (int i = 0; i < around.length; i++) {
            Candidate other = pool.of(around[i]);
            if (other == null) {
                continue;
            }
            closest = Math.max(closest, other.closeness);
            double lent = pool.weight(LENT.get(i)) / search.space.leafCount(other.node);
            for (int t = 0; t < borrowed.length; t++) {
                borrowed[t] = Math.max(borrowed[t], (float) (lent * other.match[t]) - turn.match[t]);
            }
            if (i == PREVIOUS && search.space.terms().has(other.node, Trait.ASKS)) {
                pool.add(turn, Weight.ANSWER, need * Math.max(0, other.direct()));
            }
        }
        double words = search.wording.score(borrowed, false) + search.wording.score(borrowed, true);
        pool.add(turn, Weight.NEIGHBOUR_TERMS, need * pool.termScale() * words);
        pool.add(turn, Weight.CLOSER_NEIGHBOUR, closest - turn.closeness);
    }

    /** From 0 to 1: how much turns as long as this one and those beside it depend on their context. */
    static double need(Candidate turn, Candidates pool) {
        SpaceView space = pool.search.space;
        double terms = space.terms().length(turn.node);
        for (int i = PREVIOUS; i <= PREVIOUS + 1; i++) {
            int other = turn.around(pool.search)[i];
            terms += other == Hierarchy.NONE ? 0 : space.terms().length(other) * Math.min(2, space.leafCount(other));
        }
        double shortness = Math.min(1, 3 * pool.weight(Weight.SHORT_TURN) / Math.max(1, terms));
        return shortness * shortness;
    }
}
