package dev.larch.internal.recall.question;

import dev.larch.internal.text.LowerCase;
import dev.larch.internal.text.Sentences;
import dev.larch.internal.text.Span;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Words that name days.
 *
 * @param where their place in the text
 * @param periods what they may mean, the most likely first
 * @param relative whether a reader needs to know when they were said, as for "next Tuesday"
 */
public record DateMention(Span where, List<Period> periods, boolean relative) {
    private static final Pattern PAST_TENSE = Pattern.compile(
            "\\b(?:did|was|were|had|have i|have we|said|told|went|got|took|saw|met|ran|made|came|ago|last|past|earlier"
                    + "|[a-z]{2,20}[a-df-z]ed)\\b");
    private static final Pattern FUTURE_TENSE =
            Pattern.compile("\\b(?:will|shall|going to|gonna|booked|planned|scheduled|invited)\\b|'ll\\b");
    private static final Pattern STILL_OPEN = Pattern.compile("\\b(?:am|is|are|would|should|must|need|due|said|told"
            + "|tonight|(?:for|to|until|by|about) (?:today|this))\\b|['’](?:m|s|re|d)\\b");
    private static final int MOST = 8;
    private static final int LONGEST_SENTENCE = 2_000;

    /** The dates in something that was said on a given day, each read in the tense of its sentence. */
    public static List<DateMention> said(String text, LocalDate today) {
        return read(text, today, true);
    }

    /** The same without the day of what is over: "I went running today" plans nothing, and "I paid for today" may. */
    public static List<DateMention> planned(String text, LocalDate today) {
        return read(text, today, false);
    }

    private static List<DateMention> read(String text, LocalDate today, boolean withDone) {
        List<DateMention> mentions = new ArrayList<>();
        for (Span sentence : Sentences.of(text)) {
            if (mentions.size() < MOST && sentence.end() - sentence.start() <= LONGEST_SENTENCE) {
                String lower = LowerCase.of(sentence.of(text));
                if (!CalendarDates.mayBeIn(lower) && !RelativeDates.mayBeIn(lower)) {
                    continue;
                }
                boolean past = isPast(lower) && !FUTURE_TENSE.matcher(lower).find();
                boolean done = !withDone && past && !STILL_OPEN.matcher(lower).find();
                for (DateMention found : in(lower, today, past)) {
                    if (done
                            && found.periods.stream()
                                    .noneMatch(period -> period.first().isAfter(today))) {
                        continue;
                    }
                    Span where = new Span(sentence.start() + found.where.start(), sentence.start() + found.where.end());
                    mentions.add(new DateMention(where, found.periods, found.relative));
                }
            }
        }
        return mentions;
    }

    /** The dates in a lower-case text, in its order. {@code past} says which way "on Friday" and "3 May" lie. */
    static List<DateMention> in(String text, LocalDate today, boolean past) {
        List<DateMention> mentions = new CalendarDates(text, today, past).read(MOST);
        List<DateMention> calendar = List.copyOf(mentions);
        for (DateMention relative : new RelativeDates(text, today, past).read(MOST, calendar)) {
            if (calendar.stream().noneMatch(other -> other.where.overlaps(relative.where))) {
                mentions.add(relative);
            }
        }
        mentions.sort(Comparator.comparingInt(mention -> mention.where.start()));
        return mentions;
    }

    static boolean isPast(String lower) {
        return PAST_TENSE.matcher(lower).find();
    }
}
