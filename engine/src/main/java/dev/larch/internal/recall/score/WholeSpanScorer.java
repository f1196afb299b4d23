package dev.larch.internal.recall.score;

import dev.larch.Signal;
import dev.larch.internal.recall.source.NamedSpan;
import dev.larch.internal.recall.source.OverviewSource;
import dev.larch.internal.recall.weight.Weight;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;

/** For a question that names a span and no subject: puts all that belongs to the span before all that does not. */
public record WholeSpanScorer(OverviewSource overview, IntSet events) implements Scorer {
    private static final double TIE_BREAK = 0.1;

    @Override
    public void score(List<Candidate> candidates, Candidates pool) {
        NamedSpan span = pool.search.span;
        for (Candidate candidate : candidates) {
            double belongs = Math.max(
                    span.saidIn(candidate.node) == 1 ? 1 : 0,
                    events.contains(candidate.node) ? span.spokenOf(candidate.node) : 0);
            // Said in the span and speaking of it are one reason, and being told just after is none.
            candidate.add(
                    Signal.DATE,
                    (belongs >= 0.5 ? pool.weight(Weight.WHOLE_SPAN) : 0) + belongs - candidate.share(Signal.DATE));
            candidate.add(
                    Signal.SALIENCE,
                    TIE_BREAK * Math.log1p(pool.search.space.terms().substance(candidate.node)));
            candidate.add(Signal.SESSION, overview.isQuoted(candidate.node) ? pool.weight(Weight.QUOTED) : 0);
        }
    }
}
