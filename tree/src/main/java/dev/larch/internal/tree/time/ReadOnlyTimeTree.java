package dev.larch.internal.tree.time;

import dev.larch.internal.tree.Hierarchy;

/** All that a reader may ask of a {@link TimeTree}. */
public interface ReadOnlyTimeTree extends Hierarchy {
    /** The session node above a leaf. */
    int session(int leaf);

    /**
     * Brings the nodes just above some leaves into the processor's cache together, for {@link #session}, {@link
     * #previous} and {@link #next}. The caller must keep the result, or the compiler drops the reads.
     */
    int prefetch(int[] leaves);

    boolean isSession(int node);

    TimeLevel level(int innerNode);

    /** The number that the {@link Calendar} gave a period. */
    int number(int period);

    /** The day, week, month or year that a time lies in, or {@link #NONE} if no session starts in it. */
    int period(TimeLevel level, long time);

    int sessionCount();

    /** The session that starts next after this one (a step of 1) or last before it (-1), or {@link #NONE}. */
    int adjacentSession(int session, int step);

    /** The time of a node's first leaf, which is its earliest. The node is not an empty root. */
    long start(int node);

    /** The latest time at or under a node, which is not an empty root. */
    long end(int node);

    /** The leaf before this one in its session, or {@link #NONE}. */
    int previous(int leaf);

    /** The leaf after this one in its session, or {@link #NONE}. */
    int next(int leaf);

    /** The leaves at or under a node, in order. */
    int[] leaves(int node);
}
