package dev.larch.importers.time;

import dev.larch.importers.json.DisplayText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one time in any common spelling. Whether day or month comes first is left to {@link DateReader}. */
final class TimeParser {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,20}(\\.\\d{1,20})?([eE]\\+?\\d{1,2})?");
    private static final Pattern COMPACT =
            Pattern.compile("((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)(?:[tT]?(\\d\\d)(\\d\\d)(\\d\\d)([zZ])?)?");
    private static final Pattern CLOCK = Pattern.compile(
            "(?:(?<before>上午|下午|午前|午後|오전|오후) ?|(?<=\\d)t|(?<![\\d.:]))"
                    + "(?<h>\\d{1,2})(?::|(?<= \\d\\d?)[.h](?=\\d\\d(?:\\.\\d\\d)?(?: ?[ap].*)?$))(?<m>\\d\\d)"
                    + "(?:[:.](?<s>\\d\\d)(?:[.,](?<f>\\d{1,12}))?)?"
                    + "(?: ?(?<half>[ap]\\.? ?m\\b\\.?|vorm\\.|nachm\\.))?(?: uhr)?"
                    + "(?: ?(?<zone>z\\b|(?:utc|gmt)?[+-]\\d\\d?(?::?\\d\\d)?\\b|utc\\b|gmt\\b))?(?: ?\\[[\\w/+-]+]| \\([a-z ]+\\))?");
    private static final Pattern TOKEN = Pattern.compile("(\\d+)(?:st|nd|rd|th)?|\\p{L}+");
    private static final Set<String> AFTERNOON = Set.of("下午", "午後", "오후", "nachm.");
    private static final Set<String> FILLER = Set.of("on", "at", "of", "de", "um", "à", "年", "月", "日", "년", "월", "일");
    private static final LocalDate SERIAL_ZERO = LocalDate.of(1899, 12, 30);

    /**
     * A time as it was written.
     *
     * @param dates the date under each order in which it is one; under all of them if its spelling leaves no doubt
     */
    record Written(
            Map<DateReader.Order, LocalDate> dates,
            LocalTime time,
            @Nullable ZoneOffset offset,
            boolean dotted) {}

    private TimeParser() {}

    /** In a table, a number of five digits is a spreadsheet's count of days. */
    static Written parse(String given, boolean inTable) {
        try {
            if (given.length() > 100) {
                throw new DateTimeException("it is too long");
            }
            String text =
                    Normalizer.normalize(given, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
            Matcher compact = COMPACT.matcher(text);
            if (compact.matches()) {
                String clock = compact.group(4) == null ? "" : " $4:$5:$6$7";
                return spelled(compact.replaceFirst("$1-$2-$3" + clock));
            }
            return NUMBER.matcher(text).matches() ? counted(text, inTable) : spelled(text);
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw new IllegalArgumentException(
                    "\"%s\" is not a time: %s. Write it as 2024-03-08T13:56:00Z."
                            .formatted(DisplayText.cut(given, 60), e.getMessage()),
                    e);
        }
    }

    private static Written counted(String text, boolean inTable) {
        BigDecimal number = new BigDecimal(text);
        int digits = number.precision() - number.scale();
        if (inTable && digits == 5 && number.signum() > 0) {
            long seconds = number.multiply(BigDecimal.valueOf(86_400))
                    .setScale(0, RoundingMode.HALF_UP)
                    .longValueExact();
            return certain(SERIAL_ZERO.atStartOfDay().plusSeconds(seconds), null);
        }
        if (digits < 9 || digits > 19) {
            throw new DateTimeException("as seconds since 1970 it would not be a likely one");
        }
        if (inTable && number.scale() < 0 && number.precision() < 9) {
            throw new DateTimeException("a spreadsheet has rounded it");
        }
        // Seconds, milliseconds, microseconds or nanoseconds: each is a thousand times any likely value of the last.
        BigDecimal seconds = number.movePointLeft((digits - 9) / 3 * 3);
        long nanos = seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue();
        Instant time = Instant.ofEpochSecond(seconds.longValue(), nanos);
        return certain(LocalDateTime.ofInstant(time, ZoneOffset.UTC), ZoneOffset.UTC);
    }

    private static Written certain(LocalDateTime time, @Nullable ZoneOffset offset) {
        return new Written(inEveryOrder(time.toLocalDate()), time.toLocalTime(), offset, false);
    }

    private static Map<DateReader.Order, LocalDate> inEveryOrder(LocalDate date) {
        return Map.of(DateReader.Order.DMY, date, DateReader.Order.MDY, date, DateReader.Order.YMD, date);
    }

    private static Written spelled(String text) {
        Matcher clock = CLOCK.matcher(text);
        if (!clock.find()) {
            return new Written(dates(text), LocalTime.MIDNIGHT, null, text.contains("."));
        }
        String date = text.substring(0, clock.start()) + " " + text.substring(clock.end());
        return new Written(dates(date), time(clock), offset(clock.group("zone")), date.contains("."));
    }

    private static LocalTime time(Matcher clock) {
        int hour = Integer.parseInt(clock.group("h"));
        String half = clock.group("half") != null ? clock.group("half") : clock.group("before");
        if (half != null) {
            boolean afternoon = half.startsWith("p") || AFTERNOON.contains(half);
            if (hour > 12 && !afternoon) {
                throw new DateTimeException("the morning has no hour " + hour);
            }
            hour = hour > 12 ? hour : hour % 12 + (afternoon ? 12 : 0);
        }
        String fraction = Objects.requireNonNullElse(clock.group("f"), "") + "000000000";
        return LocalTime.of(
                hour,
                Integer.parseInt(clock.group("m")),
                Integer.parseInt(Objects.requireNonNullElse(clock.group("s"), "0")),
                Integer.parseInt(fraction.substring(0, 9)));
    }

    private static @Nullable ZoneOffset offset(@Nullable String zone) {
        if (zone == null) {
            return null;
        }
        String shift = zone.replaceFirst("^[a-z]+", "").replaceFirst("^([+-])(\\d:?\\d\\d)$", "$10$2");
        return shift.isEmpty() ? ZoneOffset.UTC : ZoneOffset.of(shift);
    }

    private static Map<DateReader.Order, LocalDate> dates(String text) {
        List<String> numbers = new ArrayList<>();
        Month month = null;
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            String word = token.group();
            if (token.group(1) != null) {
                numbers.add(token.group(1));
            } else if (Words.MONTHS.containsKey(word)) {
                month = Words.MONTHS.get(word);
            } else if (!FILLER.contains(word) && !Words.WEEKDAYS.contains(word)) {
                throw new DateTimeException(
                        "\"" + word + "\" is not a month or an offset" + (numbers.isEmpty() ? "" : " such as +01:00"));
            }
        }
        if (numbers.size() != (month == null ? 3 : 2)) {
            throw new DateTimeException("a date needs a year, a month and a day");
        }
        boolean yearFirst = numbers.get(0).length() == 4;
        if (month != null) {
            String number = String.valueOf(month.getValue());
            return inEveryOrder(date(numbers.get(yearFirst ? 0 : 1), number, numbers.get(yearFirst ? 1 : 0)));
        }
        if (yearFirst) {
            return inEveryOrder(date(numbers.get(0), numbers.get(1), numbers.get(2)));
        }
        return inAnyOrder(numbers.get(0), numbers.get(1), numbers.get(2));
    }

    private static Map<DateReader.Order, LocalDate> inAnyOrder(String first, String second, String third) {
        Map<DateReader.Order, LocalDate> dates = new EnumMap<>(DateReader.Order.class);
        for (DateReader.Order order : DateReader.Order.values()) {
            try {
                dates.put(
                        order,
                        switch (order) {
                            case DMY -> date(third, second, first);
                            case MDY -> date(third, first, second);
                            case YMD -> date(first, second, third);
                        });
            } catch (DateTimeException e) {
                if (order == DateReader.Order.YMD && dates.isEmpty()) {
                    throw new DateTimeException("there is no such day", e);
                }
            }
        }
        return dates;
    }

    private static LocalDate date(String year, String month, String day) {
        if (year.length() != 2 && year.length() != 4) {
            throw new DateTimeException("a year has two or four digits");
        }
        int number = Integer.parseInt(year);
        int century = year.length() == 4 ? 0 : number < 70 ? 2000 : 1900;
        return LocalDate.of(century + number, Integer.parseInt(month), Integer.parseInt(day));
    }

    /** Loading the locales takes a while, which a file of numeric dates is spared. */
    private static final class Words {
        static final Map<String, Month> MONTHS = new HashMap<>(Map.of("sept", Month.SEPTEMBER));
        static final Set<String> WEEKDAYS = new HashSet<>();

        static {
            for (TextStyle style : List.of(TextStyle.FULL, TextStyle.SHORT)) {
                for (String language : List.of("en", "de", "fr", "es", "pt", "it", "nl")) {
                    for (Month month : Month.values()) {
                        MONTHS.putIfAbsent(word(month.getDisplayName(style, Locale.forLanguageTag(language))), month);
                    }
                }
                for (DayOfWeek day : DayOfWeek.values()) {
                    WEEKDAYS.add(word(day.getDisplayName(style, Locale.ENGLISH)));
                }
            }
        }

        private static String word(String name) {
            return name.toLowerCase(Locale.ROOT).replace(".", "");
        }
    }
}
