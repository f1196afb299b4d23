package dev.larch.internal.text;

import java.util.List;

/** Text made ready for English patterns. */
public final class LowerCase {
    private LowerCase() {}

    /** Whether a text has one of some strings, which is far quicker to learn than that a large pattern fails. */
    public static boolean hasAny(String lower, List<String> parts) {
        return parts.stream().anyMatch(lower::contains);
    }

    /**
     * A text in lower case with every character in its place, straight apostrophes, and an underscore for each combining
     * mark. At each mark of a run, {@code \b} would look back for the letter that carries them, in quadratic time.
     */
    public static String of(String text) {
        StringBuilder lower = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            if (Character.getType(c) == Character.NON_SPACING_MARK) {
                lower.append("_".repeat(Character.charCount(c)));
            } else {
                lower.appendCodePoint(c == '’' ? '\'' : Character.toLowerCase(c));
            }
        });
        return lower.toString();
    }
}
