package dev.larch.internal.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Finds sentences in one pass. The JDK's {@code BreakIterator} cuts after "Dr." and runs on over the lines of a list,
 * and chat is full of both. In doubt there is no cut, since half a sentence can say something that the whole does not.
 */
public final class Sentences {
    private static final String STOPS = ".!?…";
    private static final String UNSPACED_STOPS = "。！？｡।॥؟۔።။។";
    private static final String CLOSERS = "\"')]}”’»」』）】*_";
    private static final int LONG_LINE = 50;
    private static final int LONGEST_ABBREVIATION = 8;
    private static final Set<String> ABBREVIATIONS = Set.of(
            "mr", "mrs", "ms", "dr", "prof", "st", "mt", "jr", "sr", "vs", "cf", "fig", "approx", "dept", "gen", "col",
            "capt", "lt", "sgt", "rev", "hon", "gov", "sen", "mme", "mlle", "sra", "bzw", "ca", "nr", "vol", "pp");
    private static final Set<String> BEFORE_NUMBERS =
            Set.of("no", "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec");
    private static final Set<String> BEFORE_LOWER_CASE = Set.of("etc", "inc", "ltd", "co", "corp", "al", "ave", "min");

    private Sentences() {}

    /** The whole sentences of a text, in order, without the white space around them. */
    public static List<Span> of(String text) {
        List<Span> sentences = new ArrayList<>();
        int start = skipSpace(text, 0);
        while (start < text.length()) {
            int end = endOfSentence(text, start);
            int trimmed = end;
            while (isSpace(text.charAt(trimmed - 1))) {
                trimmed--;
            }
            sentences.add(new Span(start, trimmed));
            start = skipSpace(text, end);
        }
        return sentences;
    }

    /**
     * Consecutive pieces of at most {@code maxChars} that join to the text. They end with a sentence where one ends in
     * reach, otherwise at a space, and never inside a surrogate pair. An empty text has no pieces.
     */
    public static List<String> pieces(String text, int maxChars) {
        if (maxChars < 2) {
            throw new IllegalArgumentException("A piece needs room for 2 characters, but was given " + maxChars + ".");
        }
        List<Span> sentences = text.length() > maxChars ? of(text) : List.of();
        List<String> pieces = new ArrayList<>();
        int start = 0;
        int next = 1;
        while (text.length() - start > maxChars) {
            int cut = start;
            while (next < sentences.size() && sentences.get(next).start() - start <= maxChars) {
                cut = sentences.get(next++).start();
            }
            if (cut == start) {
                cut = cutInsideSentence(text, start, start + maxChars);
            }
            pieces.add(text.substring(start, cut));
            start = cut;
        }
        if (start < text.length()) {
            pieces.add(text.substring(start));
        }
        return pieces;
    }

    private static int cutInsideSentence(String text, int start, int limit) {
        for (int cut = limit; cut > start + (limit - start) / 2; cut--) {
            if (isSpace(text.charAt(cut - 1))) {
                return cut;
            }
        }
        return Character.isSurrogatePair(text.charAt(limit - 1), text.charAt(limit)) ? limit - 1 : limit;
    }

    private static int endOfSentence(String text, int start) {
        int at = start;
        while (at < text.length()) {
            char c = text.charAt(at);
            if (isLineBreak(c)) {
                int next = skipSpace(text, at);
                if (!isWrappedLine(text, at, next)) {
                    return at;
                }
                at = next;
            } else if (isStop(c)) {
                int end = at + 1;
                while (end < text.length() && (isStop(text.charAt(end)) || CLOSERS.indexOf(text.charAt(end)) >= 0)) {
                    end++;
                }
                if (endsSentence(text, start, at, end)) {
                    return end;
                }
                at = end;
            } else {
                at++;
            }
        }
        return at;
    }

    /** One line break before a lower-case word, after a long line or a comma, is a wrap and not an end. */
    private static boolean isWrappedLine(String text, int at, int next) {
        int breakLength = text.startsWith("\r\n", at) ? 2 : 1;
        if (next == text.length() || next - at > breakLength || !Character.isLowerCase(text.charAt(next))) {
            return false;
        }
        int lineStart = at;
        while (lineStart > 0 && at - lineStart < LONG_LINE && !isLineBreak(text.charAt(lineStart - 1))) {
            lineStart--;
        }
        return text.charAt(at - 1) == ',' || at - lineStart == LONG_LINE;
    }

    private static boolean endsSentence(String text, int start, int stop, int end) {
        if (UNSPACED_STOPS.indexOf(text.charAt(stop)) >= 0 || end == text.length()) {
            return true;
        }
        char after = text.charAt(end);
        if (!isSpace(after)) {
            return Character.isIdeographic(after) && text.charAt(stop) != '.';
        }
        int following = skipSpace(text, end);
        if (following == text.length()) {
            return true;
        }
        char next = text.charAt(following);
        if (end - stop > 1 || text.charAt(stop) == '…') {
            return !Character.isLowerCase(next);
        }
        return text.charAt(stop) != '.' || !isAbbreviation(text, start, stop, next);
    }

    private static boolean isAbbreviation(String text, int start, int dot, char next) {
        int from = dot;
        while (from > start && (Character.isLetterOrDigit(text.charAt(from - 1)) || text.charAt(from - 1) == '.')) {
            if (dot - --from > LONGEST_ABBREVIATION) {
                return false;
            }
        }
        if (from == dot) {
            return false;
        }
        String word = text.substring(from, dot).toLowerCase(Locale.ROOT);
        if (Character.isDigit(word.charAt(0))) {
            boolean numbersAnItem = from == start && word.length() <= 3;
            return numbersAnItem;
        }
        if (word.length() == 1) {
            return from == start || (Character.isUpperCase(text.charAt(from)) && !word.equals("i"));
        }
        if (word.equals("a.m") || word.equals("p.m") || BEFORE_LOWER_CASE.contains(word)) {
            return !Character.isUpperCase(next);
        }
        boolean dotted = word.length() >= 3 && word.charAt(word.length() - 2) == '.';
        return dotted || ABBREVIATIONS.contains(word) || (BEFORE_NUMBERS.contains(word) && Character.isDigit(next));
    }

    private static int skipSpace(String text, int from) {
        int at = from;
        while (at < text.length() && isSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static boolean isStop(char c) {
        return c < 128 ? c == '.' || c == '!' || c == '?' : STOPS.indexOf(c) >= 0 || UNSPACED_STOPS.indexOf(c) >= 0;
    }

    private static boolean isLineBreak(char c) {
        return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029;
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }
}
