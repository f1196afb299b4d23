package dev.larch.internal.recall;

import dev.larch.internal.summary.NodeId;
import java.util.List;
import java.util.stream.Stream;

/** What a search has to say beside its hits. */
record SearchReport(
        boolean nothingRelevant,
        List<String> unknownNames,
        long comparisons,
        long postings,
        long timeNodes,
        List<NodeId> visited) {
    SearchReport plus(SearchReport other) {
        return new SearchReport(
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
