package dev.larch.internal.recall.question;

import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The times that a question points at. */
public final class TimeReferences {
    private static final Pattern PAST_TENSE =
            Pattern.compile("\\b(?:did|was|were|had|have i|have we|said|told|ago|last|past|[a-z]{2,}[a-df-z]ed)\\b");
    /** "What shall I cook today?" is not about what was said today. */
    private static final double PLANNED = 0.2;

    private final ZonedDateTime now;
    private final CalendarDates calendar;
    private final List<Period> relative;

    private TimeReferences(ZonedDateTime now, CalendarDates calendar, List<Period> relative) {
        this.now = now;
        this.calendar = calendar;
        this.relative = relative;
    }

    static TimeReferences in(String text, ZonedDateTime now) {
        LocalDate today = now.toLocalDate();
        List<Period> relative = RelativeDates.in(text, today).stream()
                .map(period ->
                        period.end().isAfter(today) && !PAST_TENSE.matcher(text).find()
                                ? period.weighted(PLANNED)
                                : period)
                .toList();
        return new TimeReferences(now, new CalendarDates(text), relative);
    }

    public ZonedDateTime now() {
        return now;
    }

    /** A date without a year stands for that date in each of the given years. */
    public List<Period> periods(int firstYear, int lastYear) {
        return Stream.concat(calendar.periods(firstYear, lastYear).stream(), relative.stream())
                .toList();
    }
}
