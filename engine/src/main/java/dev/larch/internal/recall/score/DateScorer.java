package dev.larch.internal.recall.score;

import dev.larch.internal.recall.question.Cue;
import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.text.Trait;
import java.util.List;

/** Whether a memory was said when the question says, or tells the time that it asks for. */
public final class DateScorer implements Scorer {
    @Override
    public void score(List<Candidate> candidates, Candidates pool) {
        SearchContext search = pool.search;
        for (Candidate candidate : candidates) {
            double saidIn = search.span.saidIn(candidate.node);
            pool.add(candidate, Weight.IN_PERIOD, saidIn);
            pool.add(candidate, Weight.SAID_IN_PERIOD, saidIn == 1 && pool.search.question.has(Cue.TALK));
            pool.add(candidate, Weight.TOLD_AFTER, search.span.toldAfter(candidate.node));
            pool.add(
                    candidate,
                    Weight.TELLS_WHEN,
                    search.question.asksWhen() && search.space.terms().has(candidate.node, Trait.DATED));
        }
    }
}
