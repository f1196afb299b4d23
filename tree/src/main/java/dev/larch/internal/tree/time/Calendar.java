package dev.larch.internal.tree.time;

/** Tells the time tree where periods end. */
public interface Calendar {
    /** The number of the day, week, month or year of a time. It never falls as time goes on, and periods nest. */
    int period(TimeLevel level, long time);
}
