package dev.larch.internal.rank;

import java.util.List;

/**
 * The best leaves for a question.
 *
 * @param scored best first; fewer than were asked for only if no more pass the filter. A fused ranking has one leaf
 *     for each memory
 * @param nothingRelevant whether even the best is probably beside the point
 * @param unknownNames the names in the question that appear in no memory
 * @param postings the term postings read
 * @param timeNodes the time tree nodes looked at
 * @param comparisons the vectors compared that the question's probe has not counted
 */
public record Ranking(
        List<Scored> scored,
        boolean nothingRelevant,
        List<String> unknownNames,
        long postings,
        long timeNodes,
        long comparisons) {}
