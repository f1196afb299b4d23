package dev.larch.internal.recall.score;

import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.text.Trait;
import dev.larch.internal.tree.Hierarchy;
import java.util.List;

/** What a turn borrows from the two turns on each side of it. */
public final class NeighbourScorer implements Scorer {
    private static final List<Weight> LENT = List.of(
            Weight.LENT_BY_SECOND_BEFORE, Weight.LENT_BY_BEFORE, Weight.LENT_BY_AFTER, Weight.LENT_BY_SECOND_AFTER);
    private static final int SECOND_BEFORE = 0;
    private static final int PREVIOUS = 1;
    private static final int NEXT = 2;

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
            if (around[i] == Hierarchy.NONE || !search.accepts(around[i])) {
                continue;
            }
            Candidate other = pool.of(around[i]);
            if (i == PREVIOUS || i == NEXT) {
                double closeness = other == null ? search.meaning.of(around[i]) : other.closeness;
                pool.add(turn, i == NEXT ? Weight.NEXT_COSINE : Weight.PREVIOUS_COSINE, Math.max(0, closeness));
            }
            if (other == null) {
                continue;
            }
            closest = Math.max(closest, other.closeness);
            // A turn gains only what it lacks, so that a run of turns which repeat one word does not lift itself.
            double share = 1 / SalienceScorer.pages(other.node, pool);
            double lacked = 0;
            for (int t = 0; t < borrowed.length; t++) {
                borrowed[t] = Math.max(
                        borrowed[t], (float) (pool.weight(LENT.get(i)) * share * other.match[t]) - turn.match[t]);
                lacked += search.wording.terms().get(t).weight() * Math.max(0, share * other.match[t] - turn.match[t]);
            }
            double match = Math.max(0, other.plain);
            if (i == PREVIOUS) {
                pool.add(turn, Weight.PREVIOUS_TERMS, need * pool.termScale() * lacked);
                pool.add(turn, Weight.PREVIOUS_MATCH, match);
                pool.add(turn, Weight.ANSWER, search.space.terms().has(other.node, Trait.ASKS) ? need * match : 0);
            } else if (i == SECOND_BEFORE) {
                pool.add(turn, Weight.SECOND_BEFORE_MATCH, match);
            } else if (i == NEXT) {
                pool.add(turn, Weight.REPLY_MATCH, (1 - share) * match);
            }
        }
        pool.add(turn, Weight.NEIGHBOUR_TERMS, need * pool.termScale() * search.wording.score(borrowed));
        pool.add(turn, Weight.CLOSER_NEIGHBOUR, closest - turn.closeness);
    }

    /** From 0 to 1: how much turns as long as this one and those beside it depend on their context. */
    static double need(Candidate turn, Candidates pool) {
        SpaceView space = pool.search.space;
        double terms = space.terms().length(turn.node);
        for (int i = PREVIOUS; i <= NEXT; i++) {
            int other = turn.around(pool.search)[i];
            terms += other == Hierarchy.NONE ? 0 : Math.min(2 * pool.weight(Weight.PAGE), space.length(other));
        }
        double shortness = Math.min(1, 3 * pool.weight(Weight.SHORT_TURN) / Math.max(1, terms));
        return shortness * shortness;
    }
}
