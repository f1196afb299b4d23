package dev.larch.internal.recall.source;

import dev.larch.internal.recall.question.Period;
import dev.larch.internal.recall.question.TimeReferences;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import java.time.LocalDate;
import java.util.List;

/** The periods that a question points at, among the years of a space. */
public final class NamedPeriods {
    private static final int MAX_YEARS = 20;

    final List<Period> all;
    private final long offset;

    NamedPeriods(ReadOnlyTimeTree timeline, TimeReferences times, boolean used) {
        offset = times.now().getOffset().getTotalSeconds() * 1000L;
        int lastYear = year(timeline.end(Hierarchy.ROOT));
        int firstYear = Math.max(year(timeline.start(Hierarchy.ROOT)), lastYear - MAX_YEARS);
        all = used ? times.periods(firstYear, lastYear) : List.of();
    }

    /** From 0 to 1: how well the time at which a leaf was said fits. */
    public double fit(SpaceView space, int leaf) {
        double best = 0;
        for (Period period : all) {
            best = Math.max(best, period.fit(local(space.time(leaf))));
        }
        return best;
    }

    long local(long micros) {
        return Math.floorDiv(micros, 1000) + offset;
    }

    private int year(long micros) {
        return LocalDate.ofEpochDay(Math.floorDiv(local(micros), Period.DAY)).getYear();
    }
}
