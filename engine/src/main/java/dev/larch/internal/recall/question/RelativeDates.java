package dev.larch.internal.recall.question;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads English dates that count back from today, such as "last Friday" and "two weeks ago". */
final class RelativeDates {
    static final String WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";

    private static final List<String> NUMBERS =
            List.of("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve");
    private static final String COUNT =
            "\\d{1,3}|(?:a )?few|(?:a )?couple(?: of)?|several|an?|" + String.join("|", NUMBERS);
    private static final String UNIT = "day|week|month|year";
    private static final Pattern DATE = Pattern.compile("\\b(?:"
            + "(?<day>day before yesterday|yesterday|last night|today|tonight|this (?:morning|afternoon|evening))"
            + "|(?<ago>" + COUNT + ") (?<agoUnit>" + UNIT + ")s? ago"
            + "|(?:the last|past) (?:(?<span>" + COUNT + ") )?(?<spanUnit>" + UNIT + ")s?(?! of)"
            + "|(?<which>last|this|past|on) (?<what>weekend|week|month|year|" + WEEKDAY + "|" + CalendarDates.SEASON
            + ")(?! of)"
            + ")\\b");
    private static final int MAX_DATES = 8;

    private RelativeDates() {}

    /** The periods in a lower-case text. */
    static List<Period> in(String text, LocalDate today) {
        List<Period> periods = new ArrayList<>();
        Matcher date = DATE.matcher(text);
        while (periods.size() < MAX_DATES && date.find()) {
            periods.add(read(date, today));
        }
        return periods;
    }

    private static Period read(Matcher date, LocalDate today) {
        if (date.group("day") != null) {
            int back = switch (date.group("day")) {
                case "day before yesterday" -> 2;
                case "yesterday", "last night" -> 1;
                default -> 0;
            };
            return Period.days(today.minusDays(back), 1);
        }
        if (date.group("ago") != null) {
            return ago(date.group("ago"), unit(date.group("agoUnit")), today);
        }
        if (date.group("spanUnit") != null) {
            int count = date.group("span") == null ? 1 : count(date.group("span"));
            return new Period(today.minus(count, unit(date.group("spanUnit"))), today.plusDays(1), 1);
        }
        return named(date.group("what"), date.group("which").equals("this") ? 0 : 1, today);
    }

    /** "Two weeks ago" is good to half a week, and "a few weeks ago" to one and a half. */
    private static Period ago(String count, ChronoUnit unit, LocalDate today) {
        boolean vague = count.endsWith("few") || count.equals("several");
        long slack = unit.getDuration().toDays() * (vague ? 3 : 1) / 2;
        LocalDate middle = today.minus(count(count), unit);
        return new Period(middle.minusDays(slack), middle.plusDays(slack + 1), 1);
    }

    private static Period named(String what, int back, LocalDate today) {
        LocalDate monday = today.with(DayOfWeek.MONDAY);
        return switch (what) {
            case "week" -> Period.days(monday.minusWeeks(back), 7);
            case "weekend" -> Period.days(monday.minusWeeks(back).plusDays(5), 2);
            case "month" -> Period.months(today.withDayOfMonth(1).minusMonths(back), 1);
            case "year" -> Period.months(today.withDayOfYear(1).minusYears(back), 12);
            default -> what.endsWith("day") ? weekday(what, back, today) : season(what, back, today);
        };
    }

    private static Period weekday(String name, int back, LocalDate today) {
        DayOfWeek day = DayOfWeek.valueOf(name.toUpperCase(Locale.ROOT));
        return Period.days(today.with(back == 0 ? day : TemporalAdjusters.previous(day)), 1);
    }

    /** "This summer" is the latest to have begun, and "last summer" the latest to have ended. */
    private static Period season(String name, int back, LocalDate today) {
        LocalDate first = CalendarDates.season(name, today.getYear());
        while (first.plusMonths(3L * back).isAfter(today)) {
            first = first.minusYears(1);
        }
        return Period.months(first, 3);
    }

    private static ChronoUnit unit(String name) {
        return ChronoUnit.valueOf(name.toUpperCase(Locale.ROOT) + "S");
    }

    private static int count(String words) {
        if (Character.isDigit(words.charAt(0))) {
            return Integer.parseInt(words);
        }
        if (words.contains("couple")) {
            return 2;
        }
        return words.endsWith("few") || words.equals("several") ? 3 : Math.max(1, NUMBERS.indexOf(words) + 1);
    }
}
