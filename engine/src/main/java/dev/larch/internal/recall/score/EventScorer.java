package dev.larch.internal.recall.score;

import dev.larch.internal.recall.weight.Weight;
import java.util.List;

/** Whether the best memories speak of the days that the question names, whenever they were said. */
public final class EventScorer implements Scorer {
    private static final int READ = 32;

    @Override
    public void score(List<Candidate> ranked, Candidates pool) {
        for (Candidate candidate : ranked.subList(0, Math.min(READ, ranked.size()))) {
            pool.add(candidate, Weight.SPEAKS_OF_PERIOD, pool.search.span.spokenOf(candidate.node));
        }
    }
}
