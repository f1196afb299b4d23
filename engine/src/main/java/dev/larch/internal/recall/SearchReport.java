package dev.larch.internal.recall;

import dev.larch.Intent;
import dev.larch.internal.recall.pack.Finding;
import dev.larch.internal.summary.NodeId;
import java.util.List;
import java.util.stream.Stream;

/** What a search has to say beside its hits. An {@code overview} is packed to cover them, in time order and after the {@code summaries} that a model wrote of them. */
record SearchReport(
        Intent plan,
        boolean overview,
        List<Finding> summaries,
        boolean nothingRelevant,
        List<String> unknownNames,
        long comparisons,
        long postings,
        long timeNodes,
        List<NodeId> visited) {
    SearchReport plus(SearchReport other) {
        return new SearchReport(
                plan,
                overview && other.overview,
                union(summaries, other.summaries),
                nothingRelevant && other.nothingRelevant,
                union(unknownNames, other.unknownNames),
                comparisons + other.comparisons,
                postings + other.postings,
                timeNodes + other.timeNodes,
                union(visited, other.visited));
    }

    private static <T> List<T> union(List<T> a, List<T> b) {
        return Stream.concat(a.stream(), b.stream()).distinct().toList();
    }
}
