package dev.larch.adapters;

import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks what an application hands to an integration. */
public final class Arguments {
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Z}\\p{Cc}\\p{Cf}]*+");

    private Arguments() {}

    /** Whether Larch would refuse the text as blank, which no-break spaces and zero-width marks are too. */
    public static boolean isBlank(@Nullable String text) {
        return text == null || INVISIBLE.matcher(text).matches();
    }

    public static int range(String what, int value, int least, int most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException("The " + what + " is " + value + "; "
                    + (value < least ? "it must be at least " + least : "the limit is " + most) + ".");
        }
        return value;
    }

    public static String name(String what, String name) {
        range("length of the " + what, name.length(), 1, 1_024);
        return name;
    }

    /** An id as text. Any other object's text may change between runs, or be the same for two users. */
    public static String id(String what, @Nullable Object id, String remedy) {
        if (id == null || isBlank(id.toString())) {
            throw new IllegalArgumentException("The " + what + " id is missing or blank. " + remedy);
        }
        if (id instanceof CharSequence || id instanceof Number || id instanceof UUID) {
            return id.toString();
        }
        throw new IllegalArgumentException(
                "The " + what + " id is a " + id.getClass().getName() + "; expected a string, number or UUID.");
    }

    /** A text of at most so many characters. It keeps both ends, since the point tends to come first or last. */
    static String ends(String text, int characters) {
        String gap = " […] ";
        int half = (characters - gap.length()) / 2;
        return text.codePointCount(0, text.length()) <= characters
                ? text
                : text.substring(0, text.offsetByCodePoints(0, half))
                        + gap
                        + text.substring(text.offsetByCodePoints(text.length(), -half));
    }
}
