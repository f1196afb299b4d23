package dev.larch.internal.model;

import java.util.regex.Pattern;

/**
 * Marks text in a prompt as data. Fenced text holds no opening angle bracket, nor a look-alike of one, so it can spell
 * neither its own closing tag, in any case or spacing, nor a chat template's control token.
 */
public final class Fence {
    private static final String ESCAPED = "&lt;";
    private static final Pattern BRACKET = Pattern.compile("[<\\uFF1C\\uFE64]");

    private Fence() {}

    public static String around(String tag, String text) {
        return "<" + tag + ">\n" + escape(text) + "\n</" + tag + ">";
    }

    /** As {@link #around(String, String)}, leaving out the middle of a text longer than the limit. */
    static String around(String tag, String text, int limit) {
        return around(tag, shorten(escape(text), limit));
    }

    /** Restores the brackets in text that a model copied out of a fence. */
    public static String unescape(String text) {
        return text.replace(ESCAPED, "<");
    }

    /** Keeps both ends, since a long message tends to put its point first or last. */
    public static String shorten(String text, int limit) {
        if (text.length() <= limit) {
            return text;
        }
        String gap = " […] ";
        int half = (limit - gap.length()) / 2;
        int headEnd = Character.isLowSurrogate(text.charAt(half)) ? half - 1 : half;
        int tailStart = text.length() - half;
        if (Character.isLowSurrogate(text.charAt(tailStart))) {
            tailStart++;
        }
        return text.substring(0, headEnd) + gap + text.substring(tailStart);
    }

    private static String escape(String text) {
        return BRACKET.matcher(text).replaceAll(ESCAPED);
    }
}
