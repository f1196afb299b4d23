package dev.larch.importers.time;

import dev.larch.importers.json.DisplayText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one time in any common spelling. Whether day or month comes first is left to {@link DateReader}. */
final class TimeParser {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,20}(\\.\\d{1,20})?([eE]\\+?\\d{1,2})?");
    private static final Pattern COMPACT =
            Pattern.compile("((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)(?:[tT]?(\\d\\d)(\\d\\d)(\\d\\d)([zZ])?)?");
    private static final Pattern TOKEN = Pattern.compile("(\\d++)(?:st|nd|rd|th)?|" + LocaleWords.WORD);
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

    static Written parse(String given, DateReader.Place place) {
        try {
            if (given.length() > 100) {
                throw new DateTimeException("it is too long");
            }
            String text = DateReader.plain(Normalizer.normalize(given, Normalizer.Form.NFKC))
                    .strip()
                    .toLowerCase(Locale.ROOT);
            Matcher compact = COMPACT.matcher(text);
            if (compact.matches()) {
                String clock = compact.group(4) == null ? "" : " $4:$5:$6$7";
                return spelled(compact.replaceFirst("$1-$2-$3" + clock), place);
            }
            return NUMBER.matcher(text).matches()
                    ? counted(text, place == DateReader.Place.TABLE)
                    : spelled(text, place);
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw new IllegalArgumentException(
                    "\"%s\" is not a time: %s. Write it as 2024-03-08T13:56:00Z."
                            .formatted(DisplayText.cut(given, 60), e.getMessage()),
                    e);
        }
    }

    /** In a table, a number of five digits is a spreadsheet's count of days. */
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

    private static Written spelled(String text, DateReader.Place place) {
        ClockReading clock = ClockReading.of(text);
        return new Written(
                dates(clock.rest(), place),
                clock.time(),
                clock.offset(),
                clock.rest().contains("."));
    }

    private static Map<DateReader.Order, LocalDate> dates(String text, DateReader.Place place) {
        List<String> numbers = new ArrayList<>();
        Set<Month> months = Set.of();
        YearCount era = null;
        boolean eraFirst = false;
        boolean monthForCertain = false;
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            if (token.group(1) != null) {
                numbers.add(token.group(1));
                continue;
            }
            String word = LocaleWords.key(token.group());
            boolean common = LocaleWords.common().knows(word);
            if (!common && YearCount.named(word) != null) {
                era = YearCount.named(word);
                eraFirst = numbers.isEmpty();
                continue;
            }
            LocaleWords words = common ? LocaleWords.common() : LocaleWords.all();
            if (!words.knows(word)) {
                throw new DateTimeException(
                        "\"" + word + "\" is not a month or an offset" + (numbers.isEmpty() ? "" : " such as +01:00"));
            }
            monthForCertain |= common && words.months.containsKey(word);
            // One language's month is another's weekday or "at". Beside three numbers, it is not the month.
            months = words.fillers.contains(word) && !months.isEmpty()
                    ? months
                    : words.months.getOrDefault(word, months);
        }
        if (numbers.size() != (months.isEmpty() || (numbers.size() == 3 && !monthForCertain) ? 3 : 2)) {
            throw new DateTimeException("a date needs a year, a month and a day");
        }
        boolean yearFirst = eraFirst || numbers.get(0).length() > 2;
        Years years = new Years(era, place == DateReader.Place.CHAT, !yearFirst);
        if (numbers.size() == 2) {
            if (months.size() > 1) {
                throw new DateTimeException("its month's name means another month in another language");
            }
            String month = String.valueOf(months.iterator().next().getValue());
            return inEveryOrder(years.date(numbers.get(yearFirst ? 0 : 1), month, numbers.get(yearFirst ? 1 : 0)));
        }
        if (yearFirst) {
            return inEveryOrder(years.date(numbers.get(0), numbers.get(1), numbers.get(2)));
        }
        return inAnyOrder(years, numbers.get(0), numbers.get(1), numbers.get(2));
    }

    private static Map<DateReader.Order, LocalDate> inAnyOrder(Years years, String first, String second, String third) {
        Map<DateReader.Order, LocalDate> dates = new EnumMap<>(DateReader.Order.class);
        for (DateReader.Order order : DateReader.Order.values()) {
            try {
                dates.put(
                        order,
                        switch (order) {
                            case DMY -> years.date(third, second, first);
                            case MDY -> years.date(third, first, second);
                            case YMD -> years.date(first, second, third);
                        });
            } catch (DateTimeException e) {
                if (order == DateReader.Order.YMD && dates.isEmpty()) {
                    throw new DateTimeException("there is no such day in a calendar that is known", e);
                }
            }
        }
        return dates;
    }

    /** How a year is counted. One that comes first may be ISO 8601's, which is Gregorian however far off it is. */
    private record Years(@Nullable YearCount era, boolean inChat, boolean yearLast) {
        LocalDate date(String year, String month, String day) {
            int number = Integer.parseInt(year);
            YearCount count = era != null ? era : unnamed(number);
            if (year.length() > 4 || (count == YearCount.GREGORIAN && year.length() % 2 != 0)) {
                throw new DateTimeException("a year has two or four digits");
            }
            int century = count != YearCount.GREGORIAN || year.length() == 4 ? 0 : number < 70 ? 2000 : 1900;
            return count.date(century + number, Integer.parseInt(month), Integer.parseInt(day));
        }

        private YearCount unnamed(int year) {
            if (inChat) {
                return YearCount.ofChat(year);
            }
            return yearLast && YearCount.isBuddhist(year) ? YearCount.BUDDHIST : YearCount.GREGORIAN;
        }
    }
}
