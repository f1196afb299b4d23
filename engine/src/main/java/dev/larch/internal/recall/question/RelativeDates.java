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
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the English dates of a lower-case text that count from today, such as "last Friday" and "in two weeks". */
record RelativeDates(String text, LocalDate today, boolean past) {
    private static final String WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
    private static final String UNIT = "day|week|fortnight|month|year";
    private static final Pattern DATE = Pattern.compile("\\b(?:"
            + "(?<day>day before yesterday|day after tomorrow|yesterday|last night|today|tonight|tomorrow"
            + "|this (?:morning|afternoon|evening))"
            + "|(?<ago>" + Numbers.CARDINAL + ") (?<agoUnit>" + UNIT + ")s? (?:ago|back)"
            + "|in (?<ahead>" + Numbers.CARDINAL + ") (?<aheadUnit>" + UNIT + ")s?(?![- ](?:a|per|of)\\b)"
            + "|(?:(?:the|this|these) (?<way>last|past|previous|next|coming)|(?<bareWay>past|last(?= \\S+ \\w+s\\b)|next(?= \\S+ \\w+s\\b)))"
            + " (?:(?<span>" + Numbers.CARDINAL + ") )?(?<spanUnit>" + UNIT + ")s?(?! of)"
            + "|(?:every (?<every>" + WEEKDAY + ")|(?<plural>" + WEEKDAY + ")s)"
            + "|(?<which>last|this|past|next|coming|(?:at|on|over) the) (?<what>weekend|week|month|year|"
            + CalendarDates.SEASON + ")(?! of)"
            + "|(?:(?<side>last|this|past|next|coming|for|until|by) )?(?<weekday>" + WEEKDAY
            + ")(?: (?<itsWeek>last|next) week)?"
            + "|(?:on|for|until|by) the (?<nth>\\d\\d?)(?:st|nd|rd|th)(?= ?[,.!?]| at |$)"
            + ")\\b");
    /** Every such date has one of these. */
    private static final List<String> SIGNS = List.of(
            ("day,night,tomorrow,week,month,year,this ,the 1,the 2,the 3,the 4,the 5,the 6,the 7,the 8,the 9,the 0,"
                            + CalendarDates.SEASON.replace('|', ','))
                    .split(",", -1));
    /** "Two months ago" is that month of the calendar, and less surely the weeks around that day. */
    private static final double THEREABOUTS = 0.6;
    /** A weekly event that names no end is taken to go on so long. */
    private static final int WEEKS_OF_HABIT = 12;

    private static final int MOST_WEEKS = 52;

    static boolean mayBeIn(String text) {
        return LowerCase.hasAny(text, SIGNS);
    }

    /** The calendar dates are those of the same text, which may end a weekly event or date a weekday. */
    List<DateMention> read(int most, List<DateMention> calendar) {
        List<DateMention> mentions = new ArrayList<>();
        Matcher date = DATE.matcher(text);
        boolean possible = mayBeIn(text);
        for (int tried = 0; tried < most && possible && date.find(); tried++) {
            String weekly = date.group("every") != null ? date.group("every") : date.group("plural");
            boolean dated = calendar.stream()
                    .anyMatch(other -> other.where().start() - date.end() >= 0
                            && other.where().start() - date.end() <= 5);
            List<Period> periods = weekly != null
                    ? weekly(weekly, calendar)
                    : date.group("weekday") != null && dated ? List.of() : read(date);
            if (!periods.isEmpty()) {
                mentions.add(new DateMention(new Span(date.start(), date.end()), periods, weekly == null));
            }
        }
        return mentions;
    }

    private List<Period> read(Matcher date) {
        if (date.group("day") != null) {
            int days = switch (date.group("day")) {
                case "day before yesterday" -> -2;
                case "yesterday", "last night" -> -1;
                case "tomorrow" -> 1;
                case "day after tomorrow" -> 2;
                default -> 0;
            };
            return List.of(Period.days(today.plusDays(days), 1));
        }
        if (date.group("ago") != null) {
            return away(date.group("ago"), date.group("agoUnit"), -1);
        }
        if (date.group("ahead") != null) {
            return past ? List.of() : away(date.group("ahead"), date.group("aheadUnit"), 1);
        }
        if (date.group("spanUnit") != null) {
            int count = date.group("span") == null ? 1 : Numbers.value(date.group("span"));
            boolean ahead = direction(date.group(date.group("way") == null ? "bareWay" : "way")) > 0;
            LocalDate far = plus(ahead ? count : -count, date.group("spanUnit"));
            // "The next day" of a story is not tomorrow.
            return ahead && past
                    ? List.of()
                    : List.of(Period.between(ahead ? today : far, (ahead ? far : today).plusDays(1)));
        }
        if (date.group("nth") != null) {
            return dayOfMonth(
                    Numbers.value(date.group("nth")), past && date.group().startsWith("on"));
        }
        return date.group("weekday") != null ? List.of(weekday(date)) : named(date.group("which"), date.group("what"));
    }

    /** "Two weeks ago" is good to half a week, and "a few weeks ago" to one and a half. */
    private List<Period> away(String count, String unit, int direction) {
        LocalDate middle = plus(direction * Numbers.value(count), unit);
        long slack = ChronoUnit.DAYS.between(today, plus(1, unit)) * (Numbers.isVague(count) ? 3 : 1) / 2;
        Period around = Period.between(middle.minusDays(slack), middle.plusDays(slack + 1));
        return unit.equals("month") && !Numbers.isVague(count)
                ? List.of(Period.months(middle.withDayOfMonth(1), 1), around.weighted(THEREABOUTS))
                : List.of(around);
    }

    private List<Period> named(String which, String what) {
        int step = direction(which);
        LocalDate monday = today.with(DayOfWeek.MONDAY);
        if (what.equals("weekend")) {
            boolean gone = step == 0 && past && today.getDayOfWeek().getValue() < DayOfWeek.SATURDAY.getValue();
            return List.of(Period.days(
                    monday.plusWeeks(gone ? -1 : which.equals("coming") ? 0 : step)
                            .plusDays(5),
                    2));
        }
        if (which.endsWith(" the")) {
            return List.of();
        }
        return List.of(
                switch (what) {
                    case "week" -> Period.days(monday.plusWeeks(step), 7);
                    case "month" -> Period.months(today.withDayOfMonth(1).plusMonths(step), 1);
                    case "year" -> Period.months(today.withDayOfYear(1).plusYears(step), 12);
                    default -> season(what, step);
                });
    }

    /** "Next Friday" is that of next week. A bare one lies the way of the tense. */
    private Period weekday(Matcher date) {
        DayOfWeek day = DayOfWeek.valueOf(date.group("weekday").toUpperCase(Locale.ROOT));
        if (date.group("itsWeek") != null) {
            return Period.days(today.plusWeeks(direction(date.group("itsWeek"))).with(day), 1);
        }
        LocalDate meant = switch (Objects.requireNonNullElse(date.group("side"), "")) {
            case "next" -> today.plusWeeks(1).with(day);
            case "last", "past" -> today.with(TemporalAdjusters.previous(day));
            case "this" -> today.with(past ? TemporalAdjusters.previousOrSame(day) : TemporalAdjusters.nextOrSame(day));
            case "" -> today.with(past ? TemporalAdjusters.previous(day) : TemporalAdjusters.next(day));
            default -> today.with(TemporalAdjusters.next(day));
        };
        return Period.days(meant, 1);
    }

    private List<Period> weekly(String weekday, List<DateMention> calendar) {
        LocalDate first = today.with(TemporalAdjusters.next(DayOfWeek.valueOf(weekday.toUpperCase(Locale.ROOT))));
        LocalDate end = calendar.stream()
                .flatMap(mention -> mention.periods().stream().limit(1))
                .map(Period::end)
                .filter(first::isBefore)
                .findFirst()
                .orElse(first.plusWeeks(WEEKS_OF_HABIT));
        return Stream.iterate(first, day -> day.isBefore(end), day -> day.plusWeeks(1))
                .limit(MOST_WEEKS)
                .map(day -> Period.days(day, 1).weighted(THEREABOUTS))
                .toList();
    }

    private List<Period> dayOfMonth(int day, boolean back) {
        int months = back ? (day > today.getDayOfMonth() ? -1 : 0) : (day < today.getDayOfMonth() ? 1 : 0);
        YearMonth month = YearMonth.from(today).plusMonths(months);
        return month.isValidDay(day) ? List.of(Period.days(month.atDay(day), 1)) : List.of();
    }

    /** "Last summer" is the latest to have ended, "next" the first to begin, and "this" the nearest by the tense. */
    private Period season(String name, int step) {
        LocalDate first = CalendarDates.season(name, today.getYear());
        while (first.plusMonths(step < 0 ? 3 : 0).isAfter(today)) {
            first = first.minusYears(1);
        }
        boolean over = !first.plusMonths(3).isAfter(today);
        return Period.months(step > 0 || (step == 0 && over && !past) ? first.plusYears(1) : first, 3);
    }

    private LocalDate plus(int count, String unit) {
        return unit.equals("fortnight")
                ? today.plusWeeks(2L * count)
                : today.plus(count, ChronoUnit.valueOf(unit.toUpperCase(Locale.ROOT) + "S"));
    }

    private static int direction(String word) {
        return switch (word) {
            case "next", "coming" -> 1;
            case "last", "past", "previous" -> -1;
            default -> 0;
        };
    }
}
