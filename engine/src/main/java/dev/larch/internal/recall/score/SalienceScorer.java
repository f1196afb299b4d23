package dev.larch.internal.recall.score;

import dev.larch.internal.recall.question.Cue;
import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.source.TermMatch;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.text.ReadOnlyTermIndex;
import dev.larch.internal.text.Trait;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** How likely a memory is to be the answer to anything, and to the kind of thing that is asked for. */
public final class SalienceScorer implements Scorer {
    private static final int ENOUGH_TERMS = 20;
    private static final int MANY_PAGES = 6;
    private static final Map<Trait, Weight> TRAITS = new EnumMap<>(Map.of(
            Trait.FIRST_PERSON, Weight.FIRST_PERSON,
            Trait.SECOND_PERSON, Weight.SECOND_PERSON,
            Trait.DEED, Weight.DEED,
            Trait.NAMES, Weight.NAMES,
            Trait.DATED, Weight.DATED,
            Trait.ASKS, Weight.ASKS,
            Trait.ENDS_ASKING, Weight.ENDS_ASKING));

    @Override
    public void score(List<Candidate> candidates, Candidates pool) {
        SearchContext search = pool.search;
        ReadOnlyTermIndex index = search.space.terms();
        for (Candidate candidate : candidates) {
            int leaf = candidate.node;
            if (!candidate.turn) {
                pool.add(candidate, Weight.SUBSTANCE, Math.log1p(pool.weight(Weight.FACT_SUBSTANCE)));
                pool.add(candidate, Weight.LENGTH, Math.log1p(pool.weight(Weight.FACT_SUBSTANCE)));
                pool.add(candidate, Weight.FIRST_PERSON, 1);
                pool.add(candidate, Weight.NAMES, 1);
            } else {
                pool.add(candidate, Weight.SUBSTANCE, Math.log1p(Math.min(index.substance(leaf), ENOUGH_TERMS)));
                pool.add(candidate, Weight.LENGTH, Math.log1p(index.length(leaf)));
                TRAITS.forEach((trait, weight) -> pool.add(candidate, weight, index.has(leaf, trait)));
                // Chance does not explain having nearly all of the question's wording.
                double lacking =
                        1 - search.wording.coverage(search.wording.score(candidate.match, TermMatch.Kind.TELLING));
                pool.add(candidate, Weight.PAGES, Math.log(pages(leaf, pool)) * Math.min(1, 4 * lacking));
            }
            pool.add(
                    candidate, Weight.TELLS_NUMBER, search.question.has(Cue.QUANTITY) && index.has(leaf, Trait.NUMBER));
            pool.add(candidate, Weight.TELLS_NAME, search.question.has(Cue.NAME) && index.has(leaf, Trait.NAMES));
        }
    }

    /** At least 1: how many times as long a memory is as one that says one thing. */
    static double pages(int leaf, Candidates pool) {
        return Math.max(1, Math.min(MANY_PAGES, pool.search.space.length(leaf) / pool.weight(Weight.PAGE)));
    }
}
