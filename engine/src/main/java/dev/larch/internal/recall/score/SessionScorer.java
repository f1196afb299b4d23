package dev.larch.internal.recall.score;

import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.source.TermMatch;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;

/** BM25 with a turn's session as the document, by the words that its candidates have, and whether the turn opens it. */
public final class SessionScorer implements Scorer {
    @Override
    public void score(List<Candidate> turns, Candidates pool) {
        if (turns.isEmpty()) {
            return;
        }
        SearchContext search = pool.search;
        ReadOnlyTimeTree timeline = search.space.timeline();
        double[] rarity = rarity(search.wording.terms(), timeline.sessionCount());
        Int2ObjectMap<int[]> counts = new Int2ObjectOpenHashMap<>();
        for (Candidate candidate : pool.ranked()) {
            if (candidate.turn) {
                count(
                        candidate,
                        counts.computeIfAbsent(search.session(candidate.node), node -> new int[rarity.length]));
            } else {
                pool.add(candidate, Weight.FACT_TERMS, bm25(count(candidate, new int[rarity.length]), 0, rarity));
            }
        }
        double meanSize = (double) search.space.terms().size() / timeline.sessionCount();
        Int2DoubleMap words = new Int2DoubleOpenHashMap();
        for (Int2ObjectMap.Entry<int[]> session : counts.int2ObjectEntrySet()) {
            words.put(
                    session.getIntKey(),
                    bm25(session.getValue(), timeline.size(session.getIntKey()) / meanSize, rarity));
        }
        double best = words.values().doubleStream().max().orElse(0);
        for (Candidate turn : turns) {
            double own = words.get(search.session(turn.node));
            double need = NeighbourScorer.need(turn, pool);
            pool.add(turn, Weight.SESSION_TERMS, need * own);
            pool.add(turn, Weight.BEST_SESSION, own == 0 ? 0 : (1 - need) * own / best);
            int[] around = turn.around(search);
            pool.add(turn, Weight.OPENING, around[0] != Hierarchy.NONE ? 0 : around[1] == Hierarchy.NONE ? 1 : 0.5);
        }
    }

    private static int[] count(Candidate candidate, int[] counts) {
        for (int t = 0; t < counts.length; t++) {
            counts[t] += candidate.match[t] > 0 ? 1 : 0;
        }
        return counts;
    }

    /**
     * Each term's IDF among sessions, over that of a term in just one. Counting sessions would read every posting, so
     * the count is estimated, for a word that comes up about twice where it comes up at all.
     */
    private static double[] rarity(List<TermMatch.Term> terms, double sessions) {
        double[] rarity = new double[terms.size()];
        for (int t = 0; t < rarity.length; t++) {
            double having = sessions * -Math.expm1(-terms.get(t).postings().size() / (2 * sessions));
            double idf = Math.log(1 + (sessions - having + 0.5) / (having + 0.5));
            rarity[t] = terms.get(t).share() * idf / Math.log(2 + sessions);
        }
        return rarity;
    }

    private static double bm25(int[] counts, double relativeSize, double[] rarity) {
        double sum = 0;
        for (int t = 0; t < counts.length; t++) {
            sum += rarity[t] * counts[t] * 2.2 / (counts[t] + 0.6 * (1 + relativeSize));
        }
        return sum;
    }
}
