package dev.larch.internal.recall.score;

import dev.larch.Signal;
import dev.larch.internal.recall.source.AreaSource;
import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.weight.Setting;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.tree.Hierarchy;
import java.util.List;

/** In an overview of short turns, being of the subject counts for more than being well said. */
public record OverviewScorer(AreaSource areas) implements Scorer {
    @Override
    public void score(List<Candidate> candidates, Candidates pool) {
        SearchContext search = pool.search;
        double shortTurns = 1 - pool.degree(Setting.MEETING) - pool.degree(Setting.LONG_REPLIES);
        for (Candidate candidate : candidates) {
            candidate.add(Signal.COSINE, shortTurns * pool.weight(Weight.OF_SUBJECT) * candidate.closeness);
            int parent = search.space.topics().parent(candidate.node);
            if (parent != Hierarchy.ROOT && search.uses(Signal.TOPIC)) {
                candidate.add(
                        Signal.TOPIC,
                        shortTurns
                                * (pool.weight(Weight.UNDER_SUBJECT) * search.meaning.of(parent)
                                        + pool.weight(Weight.IN_AREA) * areas.fitOf(candidate.node)));
            }
        }
    }
}
