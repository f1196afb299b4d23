package dev.larch.internal.limit;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;

/** The stated limits. Each check returns its argument, or a copy of an array, or says what is wrong with it. */
public final class Limits {
    public static final int TEXT = 4_000_000;
    public static final int QUERY = 100_000;
    public static final int NAME = 1_024;
    public static final int PAYLOAD = 16 << 20;
    public static final int METADATA = 256 << 10;
    public static final int NESTING = 32;
    public static final int DIMENSIONS = 8_192;
    public static final int K = 10_000;
    public static final int TAGS = 1_000;
    public static final int LINKS = 10_000;
    public static final int QUERIES = 64;
    public static final int ALSO = 8;

    private static final Instant FIRST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999999999Z");
    private static final Pattern MEDIA_TYPE = Pattern.compile("^[\\w.+-]+/[\\w.+-]+(\\s*;.*)?");

    private Limits() {}

    public static String text(String what, String text, int limit) {
        Objects.requireNonNull(text, () -> "The " + what + " is null; absent text is the empty string.");
        if (text.length() > limit) {
            throw refuse("The %s has %,d characters; the limit is %,d.", what, text.length(), limit);
        }
        return text;
    }

    public static String name(String what, String name) {
        return text(what, name, NAME);
    }

    public static String requiredName(String what, String name) {
        if (name(what, name).isEmpty()) {
            throw refuse("The %s is empty.", what);
        }
        return name;
    }

    public static String query(String query) {
        if (isBlank(text("query", query, QUERY))) {
            throw refuse("The query is blank. Give a question or some words to look for.");
        }
        return query;
    }

    public static List<String> queries(String what, List<String> queries) {
        range("number of " + what, queries.size(), 0, QUERIES);
        if (queries.stream().anyMatch(query -> query != null && isBlank(query))) {
            throw refuse("One of the " + what + " is blank. Leave it out.");
        }
        return queries.stream().map(Limits::query).toList();
    }

    /** Unlike {@link String#isBlank}, this also sees no-break spaces, zero-width marks and controls as nothing. */
    public static boolean isBlank(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!Character.isSpaceChar(c) && !Character.isISOControl(c) && Character.getType(c) != Character.FORMAT) {
                return false;
            }
        }
        return true;
    }

    public static int range(String what, int value, int least, int most) {
        if (value < least) {
            throw refuse("The %s is %,d; it must be at least %,d.", what, value, least);
        }
        if (value > most) {
            throw refuse("The %s is %,d; the limit is %,d.", what, value, most);
        }
        return value;
    }

    public static Instant time(String what, Instant time) {
        if (time.isBefore(FIRST) || time.isAfter(LAST)) {
            throw refuse("The %s, %s, is outside the years 1 to 9999.", what, time);
        }
        return time;
    }

    public static Duration duration(String what, Duration duration) {
        if (duration.compareTo(Duration.ofMillis(1)) < 0 || duration.compareTo(Duration.ofDays(36_500)) > 0) {
            throw refuse("The %s is %s; it must lie between a millisecond and a hundred years.", what, duration);
        }
        return duration;
    }

    public static byte[] payload(byte[] payload) {
        range("payload's size in bytes", payload.length, 0, PAYLOAD);
        return payload.clone();
    }

    public static float[] vector(float[] vector) {
        range("vector's number of dimensions", vector.length, 1, DIMENSIONS);
        float[] copy = vector.clone();
        boolean zero = true;
        for (int i = 0; i < copy.length; i++) {
            if (!Float.isFinite(copy[i])) {
                throw refuse("The vector has %s at index %d; every value must be a finite number.", copy[i], i);
            }
            zero &= copy[i] == 0;
        }
        if (zero) {
            throw refuse("The vector is all zeros, so it has no direction to compare.");
        }
        return copy;
    }

    public static String mediaType(String mediaType) {
        if (!MEDIA_TYPE.matcher(name("media type", mediaType)).matches()) {
            throw refuse("The media type is \"%s\"; expected a type and a subtype, such as image/png.", mediaType);
        }
        return mediaType;
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
    static IllegalArgumentException refuse(String format, Object... arguments) {
        return new IllegalArgumentException(String.format(Locale.ROOT, format, arguments));
    }
}
