package dev.larch.internal.text;

import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Splits a text into the words that a phrase is made of. Unlike {@link Terms}, it stems nothing and drops no word; only
 * case and punctuation are lost.
 */
public final class ExactWords {
    /** A longer run of letters is split, as Lucene's tokenizers split it. */
    private static final int MAX_LENGTH = 255;

    /** Scripts that put no space after a word, so that each of their characters counts as one. */
    private static final Set<UnicodeScript> UNSPACED = EnumSet.of(
            UnicodeScript.HAN,
            UnicodeScript.HIRAGANA,
            UnicodeScript.KATAKANA,
            UnicodeScript.HANGUL,
            UnicodeScript.THAI,
            UnicodeScript.LAO,
            UnicodeScript.KHMER,
            UnicodeScript.MYANMAR);

    /** Words of their own, so that "Ada" is found in "Ada's". "Can" is not found in "can't". */
    private static final Set<String> CLITICS = Set.of("'s", "'m", "'d", "'re", "'ve", "'ll");

    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cf}\\x{FE0E}\\x{FE0F}&&[^\\x{200B}]]");

    /** Normalizing sorts a letter's marks, in quadratic time. No script has more than these. */
    private static final Pattern PILED_MARKS =
            Pattern.compile("([\\p{M}\\x{FF9E}\\x{FF9F}]{30})[\\p{M}\\x{FF9E}\\x{FF9F}]++");

    private ExactWords() {}

    public static List<String> of(String original) {
        String text = folded(original);
        List<String> words = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int end = wordEnd(text, start);
            if (end > start) {
                words.add(text.substring(start, end));
            }
            start = Math.max(end, start + Character.charCount(text.codePointAt(start)));
        }
        return words;
    }

    private static String folded(String text) {
        if (text.chars().allMatch(c -> c < 128)) {
            return text.toLowerCase(Locale.ROOT);
        }
        // Compatibility forms would glue "TM" to the name before a trade mark.
        String visible = INVISIBLE.matcher(text).replaceAll("").replace('™', ' ');
        StringBuilder folded = new StringBuilder(text.length());
        // By way of capitals, so that the Turkish i's and the Greek sigmas each become one.
        Normalizer.normalize(PILED_MARKS.matcher(visible).replaceAll("$1"), Normalizer.Form.NFKC)
                .codePoints()
                .forEach(c -> folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(c))));
        return folded.toString().replace("ß", "ss").replace('♯', '#').replace('’', '\'');
    }

    /** The end of the word that starts here, or the same place if none does. */
    private static int wordEnd(String text, int start) {
        int first = text.codePointAt(start);
        if (standsAlone(first)) {
            return start + Character.charCount(first);
        }
        if (first == '\'' && start > 0 && Character.isLetterOrDigit(text.codePointBefore(start))) {
            int end = runEnd(text, start + 1);
            return CLITICS.contains(text.substring(start, end)) ? end : start;
        }
        int end = runEnd(text, start);
        if (end == start) {
            return start;
        }
        if (text.startsWith("n't", end - 1) && runEnd(text, end + 1) == end + 2) {
            return end + 2;
        }
        return end + Symbols.suffix(text, start, end).length();
    }

    private static int runEnd(String text, int start) {
        int end = start;
        while (end < text.length() && end - start < MAX_LENGTH) {
            int next = text.codePointAt(end);
            boolean decimalPoint = next == '.'
                    && end > start
                    && end + 1 < text.length()
                    && Character.isDigit(text.charAt(end - 1))
                    && Character.isDigit(text.charAt(end + 1));
            if (!(Character.isLetterOrDigit(next) || isMark(next) || decimalPoint) || standsAlone(next)) {
                break;
            }
            end += Character.charCount(next);
        }
        return end;
    }

    private static boolean standsAlone(int character) {
        int type = Character.getType(character);
        return type == Character.CURRENCY_SYMBOL
                || type == Character.OTHER_SYMBOL
                || (character >= 0xE00 && UNSPACED.contains(UnicodeScript.of(character)));
    }

    private static boolean isMark(int character) {
        int type = Character.getType(character);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }
}
