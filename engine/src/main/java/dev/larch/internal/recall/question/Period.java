package dev.larch.internal.recall.question;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/**
 * Days that a text points at.
 *
 * @param end the day after the last
 * @param weight 1 for what was most likely meant, less for another reading or for what is only implied
 * @param yearless whether it was written without a year, and so may be meant in another
 */
public record Period(LocalDate first, LocalDate end, double weight, boolean yearless) {
    static Period between(LocalDate first, LocalDate end) {
        return new Period(first, end, 1, false);
    }

    static Period days(LocalDate first, int days) {
        return between(first, first.plusDays(days));
    }

    static Period months(LocalDate first, int months) {
        return between(first, first.plusMonths(months));
    }

    Period weighted(double factor) {
        return new Period(first, end, weight * factor, yearless);
    }

    Period inYear(int year) {
        int years = year - first.getYear();
        LocalDate moved = first.plusYears(years);
        return new Period(moved, length() == 1 ? moved.plusDays(1) : end.plusYears(years), weight, true);
    }

    /** What is left of it from a day on, if that day is in it. */
    public Period restFrom(LocalDate day) {
        return day.isAfter(first) && day.isBefore(end) ? new Period(day, end, weight, yearless) : this;
    }

    /** The number of days. */
    public long length() {
        return ChronoUnit.DAYS.between(first, end);
    }

    /** The number of days that it shares with another. */
    public long shared(Period other) {
        return Math.max(
                0,
                Math.min(end.toEpochDay(), other.end.toEpochDay())
                        - Math.max(first.toEpochDay(), other.first.toEpochDay()));
    }

    @Override
    public String toString() {
        return length() == 1 ? first.toString() : first + " to " + end.minusDays(1);
    }
}
