package dev.larch;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One memory or summary that a recall found, and why. */
public interface Hit {
    /** What a hit is. */
    enum Type {
        /** A memory; a long one that matched in several places is one hit. */
        MEMORY,
        /** An inner node's summary. */
        SUMMARY
    }

    /** Days of the calendar, the last one included. */
    record Days(LocalDate first, LocalDate last) {}

    /** What this hit is. */
    Type type();

    /** The name of the space that it is in, which with {@link Query.Builder#also} need not be the one that was asked. */
    default String space() {
        return "";
    }

    /** The memory's id, or the summary's node id, which {@link TreeView#sources} expands. */
    String id();

    /** The memory's or summary's text; under a budget, perhaps only its relevant sentences. */
    String text();

    /** Higher is better. It is the cosine in the modes that use nothing else, and comparable within one recall only. */
    double score();

    /** The memory, if this hit is one. */
    Optional<Memory> memory();

    /** The inner node, if this hit is a summary. */
    Optional<Node> node();

    /** The days that the text speaks of, such as "next Tuesday", counted from when it was said in the recall's zone. */
    default List<Days> speaksOf() {
        return List.of();
    }

    /** Each signal's share of the score. They add up to it. */
    Map<Signal, Double> signals();

    /** The ids of the nodes from a tree's root down to this hit; empty for a summary of the other tree. */
    List<String> path(Tree tree);

    /** The ids of the other memories that say the same, which this hit stands for. */
    List<String> repeats();

    /** The conflict with a newer memory that has probably outdated this one. */
    Optional<Conflict> outdated();

    /** The ids of the steps that it depends on, directly or not, which have changed since they were linked. */
    List<String> changedPrerequisites();
}
