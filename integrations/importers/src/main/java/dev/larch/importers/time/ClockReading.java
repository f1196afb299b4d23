package dev.larch.importers.time;

import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.BitSet;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The time of day in a written time, with the words that belong to it.
 *
 * @param rest the text around it
 */
record ClockReading(LocalTime time, @Nullable ZoneOffset offset, String rest) {
    /** Older phones write "vorm." and "nachm.", which the locale data has dropped. */
    private static final Pattern CLOCK = Pattern.compile("(?:(?<=\\d)t|(?<![\\d.:]))(?<h>\\d{1,2})"
            + "(?::| h |(?<=[ \\p{Lo}]\\d\\d?)[.h](?=\\d\\d(?:\\.\\d\\d)?\\D{0,30}$)|(?<=^\\d\\d?)\\.(?=\\d\\d, \\d{1,4}[./-]\\d\\d?[./-]\\d))"
            + "(?<m>\\d\\d)(?:[:.](?<s>\\d\\d)(?:[.,](?<f>\\d{1,12}))?)?"
            + "(?: ?(?<half>[ap]\\.? ?m(?!\\p{L})\\.?|vorm\\.|nachm\\.))?(?: uhr)?"
            + "(?: ?(?:\\((?=(?:utc|gmt)[+-]))?(?<zone>(?:z|(?:utc|gmt)?[+-]\\d\\d?(?::?\\d\\d)?|utc|gmt)(?![\\p{L}\\d])))?"
            + "(?: ?\\[[\\w/+-]{1,60}]| \\([a-z ]{1,60}\\))?");

    private static final Pattern WORDS = Pattern.compile("[\\p{L}\\p{M}.'’׳״ -]*+");

    /** Reads a text in lower case and ASCII digits. Without a clock, the time is midnight. */
    static ClockReading of(String text) {
        Matcher clock = CLOCK.matcher(text);
        if (!clock.find()) {
            return new ClockReading(LocalTime.MIDNIGHT, null, text);
        }
        String before = text.substring(0, clock.start());
        String after = text.substring(clock.end());
        int hour = Integer.parseInt(clock.group("h"));
        String half = clock.group("half");
        BitSet hours = new BitSet();
        if (half != null) {
            int from = half.startsWith("p") || half.startsWith("n") ? 12 : 0;
            hours.set(from, from + 12);
        }
        // A day period may come after a word such as "Uhr".
        for (int taken = 0; taken < 2 && !isCommon(leadingWords(after)); taken++) {
            after = after.substring(takeFollowing(leadingWords(after), hours));
        }
        String preceding = reverse(leadingWords(reverse(before)));
        // Hungarian shortens "in the morning" to a common word, which matters only at twelve.
        if (hours.isEmpty() && (!isCommon(preceding) || (hour == 12 && preceding.endsWith(". ")))) {
            before = before.substring(0, before.length() - takePreceding(preceding, hours));
        }
        String fraction = Objects.requireNonNullElse(clock.group("f"), "") + "000000000";
        LocalTime time = LocalTime.of(
                hours.isEmpty() ? hour : hourAmong(hours, hour),
                Integer.parseInt(clock.group("m")),
                Integer.parseInt(Objects.requireNonNullElse(clock.group("s"), "0")),
                Integer.parseInt(fraction.substring(0, 9)));
        return new ClockReading(time, offset(clock.group("zone")), before + " " + after);
    }

    private static String leadingWords(String text) {
        return WORDS.matcher(text).results().findFirst().orElseThrow().group();
    }

    private static String reverse(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    private static boolean isCommon(String text) {
        return LocaleWords.words(text).stream()
                .allMatch(word -> LocaleWords.common().knows(word));
    }

    /** Takes the longest day period at the start, or a word such as "Uhr", and returns its length. */
    private static int takeFollowing(String words, BitSet hours) {
        for (int end = words.length(); end > 0; end--) {
            String key = isBoundary(words, end) ? LocaleWords.key(words.substring(0, end)) : "";
            if (LocaleWords.all().clockWords.contains(key) || (hours.isEmpty() && takePeriod(key, hours))) {
                return end;
            }
        }
        // Some language has a weekday that is spelled like any zone's abbreviation.
        String word = LocaleWords.words(words).get(0);
        if (word.chars().allMatch(c -> c < 0x80) && !LocaleWords.common().knows(word)) {
            throw new DateTimeException("\"" + word + "\" is not a month or an offset such as +01:00");
        }
        boolean shortened = words.strip().equals(word + ".")
                && LocaleWords.all().clockWords.stream().anyMatch(whole -> whole.startsWith(word));
        return shortened ? words.length() : 0;
    }

    private static int takePreceding(String words, BitSet hours) {
        for (int start = 0; start < words.length(); start++) {
            if (isBoundary(words, start) && takePeriod(LocaleWords.key(words.substring(start)), hours)) {
                return words.length() - start;
            }
        }
        return 0;
    }

    private static boolean takePeriod(String key, BitSet hours) {
        hours.or(LocaleWords.all().dayPeriods.getOrDefault(key, hours));
        return !hours.isEmpty();
    }

    private static boolean isBoundary(String words, int at) {
        return at == 0
                || at == words.length()
                || words.charAt(at - 1) == ' '
                || Character.isIdeographic(words.charAt(at - 1));
    }

    /** Of the two hours that a clock face shows alike, the one in or nearer to the day period. No morning has a noon. */
    private static int hourAmong(BitSet hours, int hour) {
        if (hour == 12 && hours.length() <= 12) {
            return 0;
        }
        int early = distance(hours, hour % 12);
        int late = distance(hours, hour % 12 + 12);
        if (hour > 12 ? early < late : early == late) {
            throw new DateTimeException("its part of the day does not settle the hour " + hour);
        }
        return hour > 12 ? hour : hour % 12 + (late < early ? 12 : 0);
    }

    private static int distance(BitSet hours, int hour) {
        return hours.stream()
                .map(other -> Math.min(Math.abs(other - hour), 24 - Math.abs(other - hour)))
                .min()
                .orElseThrow();
    }

    private static @Nullable ZoneOffset offset(@Nullable String zone) {
        if (zone == null) {
            return null;
        }
        String shift = zone.replaceFirst("^[a-z]+", "").replaceFirst("^([+-])(\\d:?\\d\\d)$", "$10$2");
        return shift.isEmpty() ? ZoneOffset.UTC : ZoneOffset.of(shift);
    }
}
