package dev.larch.internal.rank;

import dev.larch.Signal;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import it.unimi.dsi.fastutil.ints.IntList;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The periods that a question points at, and the leaves that were said in them. */
final class Dates {
    private static final Pattern PAST_TENSE =
            Pattern.compile("\\b(?:did|was|were|had|have i|have we|said|told|ago|last|past|[a-z]{2,}[a-df-z]ed)\\b");

    /** "What shall I cook today?" is not about what was said today. */
    private static final double PLANNED = 0.2;

    private static final int MAX_YEARS = 20;

    private final ReadOnlyTimeTree timeline;
    private final List<Period> periods = new ArrayList<>();
    private final long offset;
    private int visited;

    Dates(ReadOnlyTimeTree timeline, Ask ask) {
        this.timeline = timeline;
        offset = ask.now().getOffset().getTotalSeconds() * 1000L;
        if (!ask.uses(Signal.DATE)) {
            return;
        }
        String text = ask.question().text().toLowerCase(Locale.ROOT);
        int lastYear = year(timeline.end(Hierarchy.ROOT));
        int firstYear = Math.max(year(timeline.start(Hierarchy.ROOT)), lastYear - MAX_YEARS);
        periods.addAll(CalendarDates.in(text, firstYear, lastYear));
        LocalDate today = ask.now().toLocalDate();
        for (Period period : RelativeDates.in(text, today)) {
            boolean planned =
                    period.end().isAfter(today) && !PAST_TENSE.matcher(text).find();
            periods.add(planned ? period.weighted(PLANNED) : period);
        }
    }

    boolean any() {
        return !periods.isEmpty();
    }

    /** The time tree nodes looked at. */
    int visited() {
        return visited;
    }

    /** From 0 to 1: how well something said at this time, in microseconds, fits. */
    double fit(long time) {
        double best = 0;
        for (Period period : periods) {
            best = Math.max(best, period.fit(local(time)));
        }
        return best;
    }

    /** Adds up to so many leaves from each period, earliest first. In a longer period, words and meaning must choose. */
    void collect(int limit, IntList leaves) {
        int end = leaves.size() + 2 * limit;
        for (Period period : periods) {
            if (period.weight() == 1) {
                descend(Hierarchy.ROOT, period, Math.min(end, leaves.size() + limit), visited + 8 * limit, leaves);
            }
        }
    }

    private void descend(int node, Period period, int maxLeaves, int maxVisited, IntList leaves) {
        for (int child : timeline.children(node)) {
            if (leaves.size() >= maxLeaves || visited >= maxVisited) {
                return;
            }
            visited++;
            if (local(timeline.start(child)) >= period.toldUntil()) {
                return;
            }
            if (local(timeline.end(child)) < period.from()) {
                continue;
            }
            if (child >= 0) {
                leaves.add(child);
            } else {
                descend(child, period, maxLeaves, maxVisited, leaves);
            }
        }
    }

    private long local(long micros) {
        return Math.floorDiv(micros, 1000) + offset;
    }

    private int year(long micros) {
        return LocalDate.ofEpochDay(Math.floorDiv(local(micros), Period.DAY)).getYear();
    }
}
