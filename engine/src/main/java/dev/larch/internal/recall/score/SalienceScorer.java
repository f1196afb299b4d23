package dev.larch.internal.recall.score;

import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.text.ReadOnlyTermIndex;
import dev.larch.internal.text.Trait;
import java.util.List;

/** How likely a memory is to be the answer to anything. */
public final class SalienceScorer implements Scorer {
    private static final int ENOUGH_TERMS = 20;
    private static final int MANY_PAGES = 6;

    @Override
    public void score(List<Candidate> candidates, Candidates pool) {
        ReadOnlyTermIndex index = pool.search.space.terms();
        for (Candidate candidate : candidates) {
            int leaf = candidate.node;
            if (!candidate.turn) {
                pool.add(candidate, Weight.FACT, 1);
                continue;
            }
            pool.add(candidate, Weight.SUBSTANCE, Math.log(1 + Math.min(index.substance(leaf), ENOUGH_TERMS)));
            pool.add(candidate, Weight.FIRST_PERSON, index.has(leaf, Trait.FIRST_PERSON));
            pool.add(candidate, Weight.NAMES, index.has(leaf, Trait.NAMES));
            pool.add(candidate, Weight.DATED, index.has(leaf, Trait.DATED));
            pool.add(candidate, Weight.ENDS_ASKING, index.has(leaf, Trait.ENDS_ASKING));
            // Chance does not explain having nearly all of the question's wording.
            double lacking = 1 - pool.search.wording.coverage(pool.search.wording.score(candidate.match, false));
            double pages = Math.min(pool.search.space.leafCount(leaf), MANY_PAGES);
            pool.add(candidate, Weight.PAGES, Math.log(pages) * Math.min(1, 4 * lacking));
        }
    }
}
