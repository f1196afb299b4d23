package dev.larch.internal.tree.time;

/** What an inner node of the time tree stands for. */
public enum TimeLevel {
    /** The root, a segment of a session, or a node that only keeps its parent's children few. */
    GROUP,
    SESSION,
    DAY,
    /** The days from a Monday on that lie in one month. */
    WEEK,
    MONTH,
    YEAR;

    /** Whether it is a day or longer. */
    public boolean isPeriod() {
        return this != GROUP && this != SESSION;
    }
}
