package dev.larch;

/** A space's counts at one moment. */
public interface Stats {
    /** The number of memories, replaced and expired ones included. Earlier versions do not count. */
    int memories();

    /** The number of leaves in each tree. */
    int leaves();

    /** The number of sessions, given or inferred. */
    int sessions();

    /** The number of inner nodes whose summaries wait for a refresh. */
    int staleSummaries();

    /** Where the nodes are: {@code chronicle} or {@code heap}. */
    String storage();

    /** The {@link Embedder#id} of the vectors. */
    String embedder();

    /** The kernel that compares vectors in this JVM. */
    String kernel();
}
