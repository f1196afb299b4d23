package dev.larch.internal.state;

import dev.larch.internal.entry.Units;
import dev.larch.internal.tree.time.Calendar;
import dev.larch.internal.tree.time.TimeLevel;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/** The ISO calendar in a zone. A period's number is its first day, counted from the epoch. */
public record ZonedCalendar(ZoneId zone) implements Calendar {
    @Override
    public int period(TimeLevel level, long time) {
        return (int) firstDay(level, time).toEpochDay();
    }

    public LocalDate firstDay(TimeLevel level, long time) {
        Instant instant = Units.instant(time);
        LocalDate day = LocalDate.ofInstant(instant, zone);
        // A few zones have put their clocks back across midnight, and a day must not come twice.
        if (!instant.isBefore(day.plusDays(1).atStartOfDay(zone).toInstant())) {
            day = day.plusDays(1);
        }
        LocalDate monday = day.with(DayOfWeek.MONDAY);
        return switch (level) {
            case YEAR -> day.withDayOfYear(1);
            case MONTH -> day.withDayOfMonth(1);
            case WEEK -> monday.getMonth() == day.getMonth() ? monday : day.withDayOfMonth(1);
            default -> day;
        };
    }
}
