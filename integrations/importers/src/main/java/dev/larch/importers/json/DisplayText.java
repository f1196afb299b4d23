package dev.larch.importers.json;

import java.util.Locale;

/** Makes stored text and counts fit to be shown, in a message, a report or JSON. */
public final class DisplayText {
    private DisplayText() {}

    /** Whether a terminal would act on this code point, or could not show it. */
    public static boolean isUnsafe(int c) {
        boolean reordersText = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        boolean halfAPair = c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE;
        return Character.isISOControl(c) || c == 0x2028 || c == 0x2029 || reordersText || halfAPair;
    }

    /** Spells out control characters, but for line feeds and tabs. */
    public static String safe(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            if (isUnsafe(c) && c != '\n' && c != '\t') {
                safe.append(String.format(Locale.ROOT, "\\u%04x", c));
            } else {
                safe.appendCodePoint(c);
            }
            i += Character.charCount(c);
        }
        return safe.toString();
    }

    /** As {@link #safe}, on one line. */
    public static String line(String text) {
        return safe(text.replace("\r\n", " ").replace('\n', ' ').replace('\t', ' '));
    }

    /** At most this many code points, of which the last is an ellipsis if there were more. */
    public static String cut(String text, int length) {
        if (text.length() <= length
                || (text.length() <= 2L * length && text.codePointCount(0, text.length()) <= length)) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, length - 1)) + "…";
    }

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** A number with a noun that agrees with it: "1 memory", "2,000 memories". */
    public static String count(long number, String noun) {
        String plural = noun.replaceFirst("y$", "ie").replaceFirst("f$", "ve") + "s";
        return number(number) + " " + (number == 1 ? noun : plural);
    }
}
