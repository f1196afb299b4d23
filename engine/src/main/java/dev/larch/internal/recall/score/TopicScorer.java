package dev.larch.internal.recall.score;

import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.topic.ReadOnlyTopicTree;
import java.util.List;

/** Whether a memory's parent in the topic tree, and its nearest links, match as it does. */
public final class TopicScorer implements Scorer {
    /** Neither measure is ever negative, so those further down cannot be wronged by going without. */
    private static final int RESCORED = 32;

    private static final int COMPANIONS = 6;
    private static final int TOP = 10;

    @Override
    public void score(List<Candidate> ranked, Candidates pool) {
        SearchContext search = pool.search;
        if (areDocuments(ranked.subList(0, Math.min(TOP, ranked.size())), pool)) {
            return;
        }
        ReadOnlyTopicTree topics = search.space.topics();
        int[] parents = ranked.stream()
                .limit(RESCORED)
                .mapToInt(candidate -> topics.parent(candidate.node))
                .toArray();
        search.meaning.prefetch(parents);
        for (int i = 0; i < parents.length; i++) {
            Candidate candidate = ranked.get(i);
            if (parents[i] != Hierarchy.ROOT) {
                pool.add(
                        candidate,
                        Weight.TOPIC,
                        Math.max(0, Math.min(candidate.closeness, search.meaning.of(parents[i]))));
            }
            int[] links = topics.links(candidate.node, COMPANIONS);
            search.meaning.prefetch(links);
            double sum = 0;
            for (int link : links) {
                sum += search.accepts(link) ? Math.min(candidate.closeness, search.meaning.of(link)) : 0;
            }
            pool.add(candidate, Weight.COMPANY, Math.max(0, sum / COMPANIONS));
        }
    }

    /** Long texts that nobody said explain themselves. Their company would only count the cosine a second time. */
    private static boolean areDocuments(List<Candidate> best, Candidates pool) {
        long documents = best.stream()
                .filter(candidate ->
                        !candidate.turn && pool.search.space.length(candidate.node) > pool.weight(Weight.PAGE))
                .count();
        return 2 * documents > best.size();
    }
}
