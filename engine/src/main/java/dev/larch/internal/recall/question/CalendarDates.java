package dev.larch.internal.recall.question;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the dates that a query spells out: in digits, in English, or with 年, 月 and 日. */
final class CalendarDates {
    static final String MONTH = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
            + "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
    static final String SEASON = "spring|summer|autumn|fall|winter";

    private static final String YEAR = "(?:19|20)\\d\\d";
    private static final String ORDINAL = "(?:st|nd|rd|th)?";
    private static final Pattern DATE = Pattern.compile("(?<![a-z0-9])(?:"
            + "(?<isoYear>" + YEAR + ")[-/年](?<isoMonth>\\d\\d?)(?:[-/月](?<isoDay>\\d\\d?))?(?!\\d)"
            + "|(?<a>\\d\\d?)[./](?<b>\\d\\d?)[./](?<localYear>" + YEAR + ")"
            + "|(?:(?<dayBefore>\\d\\d?)" + ORDINAL + " (?:of )?)?(?<month>" + MONTH + ")\\b"
            + "(?:\\.? (?<dayAfter>\\d\\d?)" + ORDINAL + "\\b)?(?:(?:, ?| of |\\.? )(?<year>" + YEAR + ")\\b)?"
            + "|(?:(?<season>" + SEASON + ") (?:of )?)?(?<onlyYear>" + YEAR + ")(?![a-z0-9]))");
    private static final Pattern LEADS_TO_MONTH =
            Pattern.compile("\\b(?:in|of|during|since|until|before|after|from|between|and|early|mid|late|last)[ -]$");
    private static final Pattern JOINS = Pattern.compile(" ?(?:and|to|until|through|-|–) ?");
    private static final Pattern OPENS_RANGE = Pattern.compile("\\b(?:between|from) (?:the )?$");
    private static final Pattern LOOKS_BACK = Pattern.compile("\\b(?:before|until|by|as of|prior to) (?:the )?$");
    private static final Pattern LOOKS_ON = Pattern.compile("\\b(?:after|since) (?:the )?$");
    private static final double OPEN_ENDED = 0.4;
    private static final int MAX_DATES = 8;

    /** A date as it is written, and the few characters that lead up to it. */
    private record Mention(Matcher date, String before) {}

    private final List<Mention> mentions = new ArrayList<>();

    /** Finds the dates in a lower-case text. */
    CalendarDates(String text) {
        int end = 0;
        for (Matcher date = DATE.matcher(text);
                mentions.size() < MAX_DATES && date.find(end);
                date = DATE.matcher(text)) {
            mentions.add(new Mention(date, text.substring(Math.max(end, date.start() - 16), date.start())));
            end = date.end();
        }
    }

    /** The first day of a season of the northern hemisphere. */
    static LocalDate season(String name, int year) {
        int month = switch (name) {
            case "spring" -> 3;
            case "summer" -> 6;
            case "winter" -> 12;
            default -> 9;
        };
        return LocalDate.of(year, month, 1);
    }

    /** A date without a year stands for that date in each of the given years. */
    List<Period> periods(int firstYear, int lastYear) {
        List<Period> periods = new ArrayList<>();
        List<Period> rangeStarts = List.of();
        for (Mention mention : mentions) {
            String before = mention.before();
            List<Period> readings = readings(mention.date(), before, firstYear, lastYear);
            periods.addAll(readings);
            for (Period reading : readings) {
                if (JOINS.matcher(before).matches()) {
                    addRanges(rangeStarts, reading, periods);
                } else if (LOOKS_BACK.matcher(before).find()) {
                    periods.add(new Period(reading.first().minusYears(100), reading.first(), OPEN_ENDED));
                } else if (LOOKS_ON.matcher(before).find()) {
                    periods.add(new Period(reading.end(), reading.end().plusYears(100), OPEN_ENDED));
                }
            }
            rangeStarts = OPENS_RANGE.matcher(before).find() ? readings : List.of();
        }
        return periods;
    }

    private static void addRanges(List<Period> starts, Period end, List<Period> periods) {
        starts.stream()
                .filter(start -> start.first().isBefore(end.end()))
                .reduce((earlier, later) -> later)
                .ifPresent(start -> periods.add(new Period(start.first(), end.end(), 1)));
    }

    private static List<Period> readings(Matcher date, String before, int firstYear, int lastYear) {
        List<Period> readings = new ArrayList<>();
        if (date.group("isoYear") != null) {
            add(number(date, "isoYear"), number(date, "isoMonth"), date.group("isoDay"), readings);
        } else if (date.group("localYear") != null) {
            add(number(date, "localYear"), number(date, "a"), date.group("b"), readings);
            add(number(date, "localYear"), number(date, "b"), date.group("a"), readings);
        } else if (date.group("month") != null) {
            addNamedMonth(date, before, firstYear, lastYear, readings);
        } else if (date.group("season") != null) {
            LocalDate first = season(date.group("season"), number(date, "onlyYear"));
            readings.add(Period.months(first, 3));
            if (first.getMonthValue() == 12) {
                readings.add(Period.months(first.minusYears(1), 3));
            }
        } else {
            readings.add(Period.months(LocalDate.of(number(date, "onlyYear"), 1, 1), 12));
        }
        return readings;
    }

    private static void addNamedMonth(Matcher date, String before, int firstYear, int lastYear, List<Period> readings) {
        int month = "janfebmaraprmayjunjulaugsepoctnovdec"
                                .indexOf(date.group("month").substring(0, 3))
                        / 3
                + 1;
        String day = date.group("dayBefore") != null ? date.group("dayBefore") : date.group("dayAfter");
        if (date.group("year") != null) {
            add(number(date, "year"), month, day, readings);
        } else if (day != null || LEADS_TO_MONTH.matcher(before).find()) {
            // Alone, "may" and "march" are verbs, and April and June are people.
            for (int year = firstYear; year <= lastYear; year++) {
                add(year, month, day, readings);
            }
        }
    }

    private static void add(int year, int month, @Nullable String day, List<Period> readings) {
        if (month < 1 || month > 12) {
            return;
        }
        YearMonth whole = YearMonth.of(year, month);
        if (day == null) {
            readings.add(Period.months(whole.atDay(1), 1));
        } else if (whole.isValidDay(Integer.parseInt(day))) {
            readings.add(Period.days(whole.atDay(Integer.parseInt(day)), 1));
        }
    }

    private static int number(Matcher date, String group) {
        return Integer.parseInt(date.group(group));
    }
}
