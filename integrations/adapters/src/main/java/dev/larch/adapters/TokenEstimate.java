package dev.larch.adapters;

import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Counts a text's tokens without the model's tokenizer, and errs on the high side: three Latin letters to a token, and
 * at least a token for each digit, sign and letter of another script.
 */
final class TokenEstimate {
    private static final int THIRDS = 3;

    private TokenEstimate() {}

    static int of(String text) {
        return (text.codePoints().map(TokenEstimate::thirds).sum() + THIRDS - 1) / THIRDS;
    }

    /** Pieces of at most so many tokens that join to the text. Each ends with a sentence or a word if it can. */
    static List<String> split(String text, int tokens) {
        List<String> pieces = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int end = start;
            long left = (long) tokens * THIRDS;
            do {
                left -= thirds(text.codePointAt(end));
                end = text.offsetByCodePoints(end, 1);
            } while (end < text.length() && thirds(text.codePointAt(end)) <= left);
            String piece = text.substring(start, end);
            pieces.add(end == text.length() ? piece : piece.substring(0, lastBreak(piece)));
            start += pieces.get(pieces.size() - 1).length();
        }
        return pieces;
    }

    private static int lastBreak(String piece) {
        for (BreakIterator breaks :
                List.of(BreakIterator.getSentenceInstance(Locale.ROOT), BreakIterator.getLineInstance(Locale.ROOT))) {
            breaks.setText(piece);
            breaks.last();
            int at = breaks.previous();
            if (at > piece.length() / 2) {
                return at;
            }
        }
        return piece.length();
    }

    private static int thirds(int c) {
        if (c < 0x80) {
            return c == ' ' ? 0 : Character.isLetter(c) ? 1 : THIRDS;
        }
        // WordPiece takes a Korean syllable apart into its letters, and byte pairs do the same to an emoji.
        return Character.isSupplementaryCodePoint(c) || Character.UnicodeScript.of(c) == Character.UnicodeScript.HANGUL
                ? 3 * THIRDS
                : THIRDS;
    }
}
