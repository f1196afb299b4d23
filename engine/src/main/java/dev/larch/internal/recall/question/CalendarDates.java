package dev.larch.internal.recall.question;

import dev.larch.internal.text.LowerCase;
import dev.larch.internal.text.Span;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the dates that a lower-case text spells out: in digits, in English, or with 年, 月 and 日. */
record CalendarDates(String text, LocalDate today, boolean past) {
    static final String SEASON = "spring|summer|autumn|fall|winter";

    private static final String MONTH = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
            + "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
    private static final String YEAR = "(?:19|20)\\d\\d";
    private static final String DAY = "(?:" + Numbers.ORDINAL + "|\\d\\d?)";
    private static final String TO = " ?(?:to|until|till|through|-|–) ?";
    private static final Pattern DATE = Pattern.compile("(?<![a-z0-9$£€])(?:"
            + "(?<isoYear>" + YEAR + ")[-/年](?<isoMonth>\\d\\d?)(?:[-/月](?<isoDay>\\d\\d?))?(?!\\d)"
            + "|(?<a>\\d\\d?)[./](?<b>\\d\\d?)[./](?<localYear>" + YEAR + ")"
            + "|(?:(?<which>first|second|third|last) (?<part>week|weekend) (?:of|in) |(?<side>last|next|this) "
            + "|(?:(?<fromDay>" + DAY + ")" + TO + "(?:the )?)?(?<dayBefore>" + DAY + ") (?:of )?)?"
            + "(?<month>" + MONTH + ")\\b"
            + "(?:\\.? (?:the )?(?<dayAfter>" + DAY + ")\\b(?![:.]\\d)(?:" + TO + "(?<toDay>" + DAY
            + ")\\b(?! (?:of )?(?:" + MONTH + ")\\b))?)?"
            + "(?:(?:, ?| of |\\.? )(?<year>" + YEAR + ")\\b)?"
            + "|(?:(?<season>" + SEASON + ") (?:of )?)?(?<onlyYear>" + YEAR + ")(?![a-z0-9]))");
    /** Every such date has a year or a month. */
    private static final List<String> SIGNS =
            List.of("19 20 jan feb mar apr may jun jul aug sep oct nov dec".split(" ", -1));

    private static final Pattern LEADS_TO_MONTH = Pattern.compile(
            "(?:\\b(?:in|of|during|since|until|before|after|from|between|and|to|through|for|early|mid|late)[ -])$");
    private static final Pattern NAMES_MONTH = Pattern.compile("\\b(?:summari[sz]e|recap) $");
    private static final Pattern JOINS = Pattern.compile(",?(?:" + TO + ")(?:the )?");
    private static final Pattern OPENS_RANGE = Pattern.compile("\\bbetween (?:the )?$");
    private static final Pattern LOOKS_BACK = Pattern.compile("\\b(?:before|until|by|as of|prior to) (?:the )?$");
    private static final Pattern LOOKS_ON = Pattern.compile("\\b(?:after|since) (?:the )?$");
    /** With these, the past tense may tell of a coming month: "I signed up for a race in May." */
    private static final Pattern ARRANGES =
            Pattern.compile("\\b(?:for|from|until|till|by|about|am|is|are|would|should|due"
                    + "|start(?:s|ing)|begin(?:s|ning)|said|told|asked|agreed|promised|decided|to (?:" + MONTH + "))\\b"
                    + "|'(?:m|s|re|d)\\b");

    private static final double OPEN_ENDED = 0.4;
    /** A date without a year is the nearest such day, but one against the tense counts as this much further off. */
    private static final int AGAINST_TENSE = 4;

    private static final int LEAP_YEAR = 2000;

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

    static boolean mayBeIn(String text) {
        return LowerCase.hasAny(text, SIGNS);
    }

    List<DateMention> read(int most) {
        List<DateMention> mentions = new ArrayList<>();
        if (!mayBeIn(text)) {
            return mentions;
        }
        Matcher date = DATE.matcher(text);
        boolean between = false;
        for (int end = 0, tried = 0; tried < 4 * most && mentions.size() < most && date.find(); tried++) {
            String before = text.substring(Math.max(end, date.start() - 16), date.start());
            List<Period> readings = readings(date, before);
            if (readings.isEmpty()) {
                continue;
            }
            int start = date.start();
            if (!mentions.isEmpty() && (JOINS.matcher(before).matches() || (between && before.startsWith(" and ")))) {
                DateMention opening = mentions.remove(mentions.size() - 1);
                start = opening.where().start();
                readings = List.of(range(opening.periods().get(0), readings.get(0)));
            } else {
                addOpenEnd(before, readings);
            }
            between = OPENS_RANGE.matcher(before).find();
            end = date.end();
            mentions.add(new DateMention(new Span(start, end), readings, date.group("side") != null));
        }
        return mentions;
    }

    private static void addOpenEnd(String before, List<Period> readings) {
        Period named = readings.get(0);
        if (LOOKS_BACK.matcher(before).find()) {
            readings.add(
                    Period.between(named.first().minusYears(100), named.first()).weighted(OPEN_ENDED));
        } else if (LOOKS_ON.matcher(before).find()) {
            readings.add(Period.between(named.end(), named.end().plusYears(100)).weighted(OPEN_ENDED));
        }
    }

    /** An end that has no year takes it from the other. */
    private static Period range(Period from, Period to) {
        Period start = from.yearless() ? from.inYear(to.first().getYear()) : from;
        Period end = to.yearless() && !from.yearless() ? to.inYear(from.first().getYear()) : to;
        if (!start.first().isBefore(end.end())) {
            if (!from.yearless() && !to.yearless()) {
                return Period.between(end.first(), start.end());
            }
            start = from.yearless() ? start.inYear(start.first().getYear() - 1) : start;
            end = from.yearless() ? end : end.inYear(end.first().getYear() + 1);
        }
        return new Period(start.first(), end.end(), 1, from.yearless() && to.yearless());
    }

    private List<Period> readings(Matcher date, String before) {
        List<Period> readings = new ArrayList<>();
        if (date.group("isoYear") != null) {
            days(number(date, "isoYear"), number(date, "isoMonth"), date.group("isoDay"))
                    .ifPresent(readings::add);
        } else if (date.group("localYear") != null) {
            days(number(date, "localYear"), number(date, "a"), date.group("b")).ifPresent(readings::add);
            days(number(date, "localYear"), number(date, "b"), date.group("a")).ifPresent(readings::add);
        } else if (date.group("month") != null) {
            namedMonth(date, before).ifPresent(readings::add);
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

    private Optional<Period> namedMonth(Matcher date, String before) {
        int month = "janfebmaraprmayjunjulaugsepoctnovdec"
                                .indexOf(date.group("month").substring(0, 3))
                        / 3
                + 1;
        String day = date.group("dayBefore") != null ? date.group("dayBefore") : date.group("dayAfter");
        String side = Objects.requireNonNullElse(date.group("side"), "");
        boolean marked = day != null || date.group("year") != null || date.group("part") != null;
        // Alone, "may" and "march" are verbs, and April and June are people.
        if (!marked
                && (side.isEmpty()
                        ? !LEADS_TO_MONTH.matcher(before).find()
                                && !NAMES_MONTH.matcher(before).find()
                        : side.equals("this") && month == 5)) {
            return Optional.empty();
        }
        Optional<Period> named = days(date.group("year") == null ? LEAP_YEAR : number(date, "year"), month, day);
        return (date.group("year") == null ? named.map(period -> nearest(period, side)) : named)
                .map(period -> narrowed(period, date));
    }

    private Period nearest(Period period, String side) {
        Period now = period.inYear(today.getYear());
        Period earlier = now.end().isAfter(today) ? period.inYear(today.getYear() - 1) : now;
        Period later = now.first().isAfter(today) ? now : period.inYear(today.getYear() + 1);
        if (!side.isEmpty()) {
            Period meant = side.equals("last") ? earlier : side.equals("next") ? later : now;
            return Period.between(meant.first(), meant.end());
        }
        if (!now.first().isAfter(today) && now.end().isAfter(today)) {
            return now;
        }
        if (past && period.length() > 1 && !ARRANGES.matcher(text).find()) {
            return earlier;
        }
        long back = ChronoUnit.DAYS.between(earlier.end(), today) * (past ? 1 : AGAINST_TENSE);
        long ahead = ChronoUnit.DAYS.between(today, later.first()) * (past ? AGAINST_TENSE : 1);
        return back <= ahead ? earlier : later;
    }

    /** "10 to 17 April" and "the first weekend of July". */
    private static Period narrowed(Period period, Matcher date) {
        LocalDate first = period.first();
        LocalDate end = period.end();
        if (date.group("part") != null) {
            int nth = date.group("which").equals("last") ? -1 : number(date, "which");
            if (date.group("part").equals("weekend")) {
                first = first.with(TemporalAdjusters.dayOfWeekInMonth(nth, DayOfWeek.SATURDAY));
                return Period.days(first, 2);
            }
            first = nth < 0 ? end.minusWeeks(1) : first.plusWeeks(nth - 1L);
            end = first.plusWeeks(1);
        } else if (date.group("fromDay") != null) {
            first = first.minusDays(Math.max(0, first.getDayOfMonth() - Math.max(1, number(date, "fromDay"))));
        } else if (date.group("toDay") != null) {
            end = end.plusDays(
                    Math.max(0, Math.min(first.lengthOfMonth(), number(date, "toDay")) - first.getDayOfMonth()));
        }
        return new Period(first, end, 1, period.yearless());
    }

    private static Optional<Period> days(int year, int month, @Nullable String day) {
        if (month < 1 || month > 12) {
            return Optional.empty();
        }
        YearMonth whole = YearMonth.of(year, month);
        return day == null
                ? Optional.of(Period.months(whole.atDay(1), 1))
                : Optional.of(Numbers.value(day))
                        .filter(whole::isValidDay)
                        .map(valid -> Period.days(whole.atDay(valid), 1));
    }

    private static int number(Matcher date, String group) {
        return Numbers.value(date.group(group));
    }
}
