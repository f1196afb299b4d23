package dev.larch.internal.recall.score;

import dev.larch.internal.recall.source.TermMatch;
import dev.larch.internal.recall.weight.Weight;
import java.util.List;

/** A memory's own meaning and words, against the question and against the turns before it. */
public final class MatchScorer implements Scorer {
    @Override
    public void score(List<Candidate> candidates, Candidates pool) {
        TermMatch wording = pool.search.wording;
        for (Candidate candidate : candidates) {
            double recent = pool.search.meaning.ofRecent(candidate.node);
            double words = wording.score(candidate.match, false);
            // A turn's context may have the rest of the question.
            double convincing =
                    candidate.turn ? 1 : Math.min(1, wording.coverage(words) / pool.weight(Weight.CONVINCING_COVERAGE));
            pool.add(candidate, Weight.COSINE, candidate.closeness - recent);
            pool.add(candidate, Weight.TERMS, pool.termScale() * words * convincing * convincing);
            pool.add(candidate, Weight.RECENT_COSINE, recent);
            pool.add(candidate, Weight.RECENT_TERMS, pool.termScale() * wording.score(candidate.match, true));
        }
    }
}
