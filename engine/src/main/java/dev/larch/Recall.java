package dev.larch;

import java.util.List;

/** The answer to a {@link Query}. */
public interface Recall {
    /** The query's text. */
    String query();

    /** The hits, in the query's order. */
    List<Hit> hits();

    /** The hits as text for a prompt, dated and attributed, within the query's budget. An overview is set out by day. */
    String context();

    /** The entries that the context starts with, if the query {@linkplain Query.Builder#profile asked} for them. */
    default List<Profile.Entry> profile() {
        return List.of();
    }

    /** The part of {@link #context} that a model should obey: the user's standing instructions. */
    default String instructions() {
        return "";
    }

    /** The rest of {@link #context}, which a prompt should mark as data. */
    default String background() {
        return context();
    }

    /** The ids of the best matches that are not among the hits because the budget had no room for them. */
    default List<String> leftOut() {
        return List.of();
    }

    /** The tokens in {@link #context}. */
    int tokens();

    /** The intent whose plan ran: the query's, or else the one that its wording suggests. */
    default Intent intent() {
        return Intent.LOOKUP;
    }

    /** Whether even the best hit is probably beside the point. */
    boolean nothingRelevant();

    /** The names in the query that appear in no memory. */
    List<String> unknownNames();

    /** The number of vectors that were compared with the query. */
    long comparisons();

    /** The number of term postings that were read. */
    long postings();

    /** The number of time tree nodes that were looked at. */
    long timeNodes();

    /** The ids of the inner {@linkplain Node nodes} that the search opened, in order. */
    List<String> visited();
}
