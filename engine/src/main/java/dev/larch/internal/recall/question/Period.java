package dev.larch.internal.recall.question;

import java.time.LocalDate;

/**
 * Days that a query points at. Times here are milliseconds since the epoch on the asker's wall clock.
 *
 * @param first the first day
 * @param end the day after the last
 * @param weight 1 for a date that is spelled out, less for one that is only implied
 */
public record Period(LocalDate first, LocalDate end, double weight) {
    public static final long DAY = 86_400_000L;

    /** People tell of a thing for some days after it, and seldom before. */
    private static final double DAYS_OF_TELLING = 7;

    private static final double TOLD_LATER = 0.5;

    static Period days(LocalDate first, int days) {
        return new Period(first, first.plusDays(days), 1);
    }

    static Period months(LocalDate first, int months) {
        return new Period(first, first.plusMonths(months), 1);
    }

    Period weighted(double factor) {
        return new Period(first, end, weight * factor);
    }

    public long from() {
        return first.toEpochDay() * DAY;
    }

    long until() {
        return end.toEpochDay() * DAY;
    }

    /** The end of the days in which it was most likely told of. */
    public long toldUntil() {
        return until() + (long) (DAYS_OF_TELLING * DAY);
    }

    /** From 0 to the weight: how well something said at this time fits. */
    public double fit(long time) {
        if (time < from()) {
            // The speaker may have been in another zone, where the day had already begun.
            return from() - time < DAY * 14 / 24 ? weight * TOLD_LATER : 0;
        }
        return time < until() ? weight : weight * TOLD_LATER * Math.exp((until() - time) / (DAYS_OF_TELLING * DAY));
    }
}
