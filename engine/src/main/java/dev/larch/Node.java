package dev.larch;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** One node of a tree, as it was when it was read. */
public interface Node {
    /**
     * A day, week, month or year. A week starts on a Monday or on a month's first day, and ends with its month.
     *
     * @param unit {@code DAYS}, {@code WEEKS}, {@code MONTHS} or {@code YEARS}
     * @param first its first day
     */
    record Period(ChronoUnit unit, LocalDate first) {}

    /** Its id, which starts with {@code topic:} or {@code time:}. */
    String id();

    /** The tree that it is in. */
    Tree tree();

    /** A few words that name what is under it. */
    String label();

    /** An inner node's summary, or a leaf's text. It never covers a forgotten, replaced or expired memory. */
    String summary();

    /** The ids of the memories that a built-in summary quotes, one for each of its lines. */
    List<String> quoted();

    /** Whether memories were added under it after its summary was written. */
    boolean stale();

    /** The number of leaves at or under it. */
    int size();

    /** The number of its children. */
    int childCount();

    /** Whether it is the node of one whole session in the time tree. */
    boolean isSession();

    /** The period, if it is the node of one in the time tree. It holds the sessions that start in that period. */
    default Optional<Period> period() {
        return Optional.empty();
    }

    /** The memory, if it is a leaf. A long memory has several leaves. */
    Optional<Memory> memory();
}
