package dev.larch.bench.recall.method;

import java.util.List;

/** The hits, best first, with the work that they took and what the method had to say about the query. */
public record Retrieved(
        List<Found> hits,
        long comparisons,
        long postings,
        long timeNodes,
        boolean nothingRelevant,
        boolean unknownName) {

    public Retrieved(List<Found> hits, long comparisons, long postings) {
        this(hits, comparisons, postings, 0, false, false);
    }
}
