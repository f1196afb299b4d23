package dev.larch.internal.recall.score;

import dev.larch.Signal;
import dev.larch.internal.recall.source.TermMatch;
import dev.larch.internal.recall.weight.Weight;
import java.util.List;

/** A memory's own meaning and words, against the question and against the turns before it. */
public final class MatchScorer implements Scorer {
    private static final double HIGH = 2;

    @Override
    public void score(List<Candidate> candidates, Candidates pool) {
        TermMatch wording = pool.search.wording;
        for (Candidate candidate : candidates) {
            double recent = pool.search.meaning.ofRecent(candidate.node);
            double words = wording.score(candidate.match, TermMatch.Kind.TELLING);
            double coverage = wording.coverage(words);
            // A turn's context may have the rest of the question.
            double convincing = candidate.turn ? 1 : Math.min(1, coverage / pool.weight(Weight.CONVINCING_COVERAGE));
            double scale = pool.termScale() * convincing * convincing;
            pool.add(candidate, Weight.COSINE, candidate.closeness - recent);
            pool.add(candidate, Weight.HIGH_COSINE, Math.max(0, candidate.closeness - recent - HIGH));
            pool.add(candidate, Weight.TERMS, scale * words);
            pool.add(candidate, Weight.WEAK_TERMS, scale * wording.score(candidate.match, TermMatch.Kind.WEAK));
            pool.add(candidate, Weight.COVERAGE, coverage);
            double recentWords = pool.termScale() * wording.score(candidate.match, TermMatch.Kind.RECENT);
            candidate.add(
                    Signal.RECENT_TURNS, pool.weight(Weight.COSINE) * recent + pool.weight(Weight.TERMS) * recentWords);
        }
    }
}
