package dev.larch.internal.recall.question;

import dev.larch.internal.text.Span;
import dev.larch.internal.text.Word;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The times that a question points at.
 *
 * @param now the moment that it is asked, in the zone that days are meant in
 * @param past whether it is in the past tense
 */
public record TimeReferences(
        ZonedDateTime now, List<DateMention> dates, Optional<SessionRange> sessions, boolean past) {
    static TimeReferences in(String text, ZonedDateTime now, boolean aboutTalk) {
        boolean past = aboutTalk || DateMention.isPast(text);
        List<DateMention> dates = DateMention.in(text, now.toLocalDate(), past);
        // A habit is a subject to search for.
        dates.removeIf(date -> date.periods().get(0).weight() < 1);
        return new TimeReferences(now, dates, SessionRange.in(text), past);
    }

    /** Every reading of every date. One without a year stands for that date in each of the given years, too. */
    public List<Period> periods(int firstYear, int lastYear) {
        return dates.stream()
                .flatMap(date -> date.periods().stream())
                .flatMap(period -> Stream.concat(
                        Stream.of(period),
                        period.yearless()
                                ? IntStream.rangeClosed(firstYear, lastYear).mapToObj(period::inYear)
                                : Stream.empty()))
                .distinct()
                .toList();
    }

    /** Whether it is about days that are not over, and not about what has been said on them so far. */
    public boolean looksAhead() {
        return !past
                && dates.stream().anyMatch(date -> date.periods().get(0).end().isAfter(now.toLocalDate()));
    }

    public boolean covers(Word word) {
        Span place = new Span(word.start(), word.end());
        return dates.stream().anyMatch(date -> date.where().overlaps(place))
                || sessions.filter(range -> range.where().overlaps(place)).isPresent();
    }
}
