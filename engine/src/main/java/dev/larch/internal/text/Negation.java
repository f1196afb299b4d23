package dev.larch.internal.text;

import java.util.Set;
import java.util.regex.Pattern;

/** Finds "not" in the main languages. Embeddings hardly notice it, and it is no index term. */
public final class Negation {
    private static final Set<String> WORDS =
            Set.of(("not no never cannot dont nicht nie pas jamais nunca não non niet geen"
                            + " inte ikke не нет değil नहीं لا ليس לא 안 못")
                    .split(" ", -1));
    private static final int LONGEST = 6;

    /** Scripts without spaces have no words to look up. */
    private static final Pattern UNSPACED = Pattern.compile("[不没沒無无非未않없]|아니|ない|ません|なく|ไม่");

    private Negation() {}

    public static boolean in(String text) {
        boolean wide = false;
        for (int start = 0, end = 0; end <= text.length(); end++) {
            char c = end < text.length() ? text.charAt(end) : ' ';
            wide |= c >= 0x0E00 && c != '’';
            if (!Character.isLetter(c) && (c < 0x300 || !isMark(c))) {
                if (isNegation(text, start, end)) {
                    return true;
                }
                start = end + 1;
            }
        }
        return wide && UNSPACED.matcher(text).find();
    }

    private static boolean isMark(char c) {
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    private static boolean isNegation(String text, int start, int end) {
        if (end - start == 1
                && (text.regionMatches(true, start - 2, "n't", 0, 3)
                        || text.regionMatches(true, start - 2, "n’t", 0, 3))) {
            return true;
        }
        return end > start
                && end - start <= LONGEST
                && (text.regionMatches(true, start, "kein", 0, 4)
                        || WORDS.contains(LowerCase.of(text.substring(start, end))));
    }

    /** Whether one text is negated and the other is not. */
    public static boolean differs(String one, String other) {
        return in(one) != in(other);
    }
}
