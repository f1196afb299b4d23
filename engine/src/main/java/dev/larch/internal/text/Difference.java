package dev.larch.internal.text;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The one short span in which two texts differ, found as in HoH: what they share at the start and at the end is taken
 * off, whole sentences and then words, and what is left must be short beside it.
 */
public record Difference(String was, String now) {
    private static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}";
    private static final Pattern TOKEN =
            Pattern.compile("[" + UNSPACED + "]|" + signed("[\\p{L}\\p{M}\\p{N}&&[^" + UNSPACED + "]]"));
    /** The same tokens in ASCII text, without looking up each character's script. */
    private static final Pattern ASCII_TOKEN = Pattern.compile(signed("\\p{Alnum}"));

    private static final int LONGEST_SPAN = 8;
    private static final int FEWEST_SHARED = 2;

    /** A word with the signs that change its meaning, as in -18, €500, 5 %, C++ and A+. */
    private static String signed(String letter) {
        return "(?:(?<!" + letter + ")[-−<>≤≥]?\\p{Sc}?(?=\\d))?" + letter
                + "++(?:(?<=\\d) ?[%\\p{Sc}](?!\\d)|\\+\\+|[+#♯](?!" + letter + "))?";
    }

    /** Empty if the texts have the same words, or differ in more than one short span. */
    public static Optional<Difference> between(String older, String newer) {
        if (plainlyUnlike(older, newer)) {
            return Optional.empty();
        }
        List<MatchResult> a = tokens(older);
        List<MatchResult> b = tokens(newer);
        int shorter = Math.min(a.size(), b.size());
        int head = 0;
        while (head < shorter && same(a.get(head), b.get(head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter && same(a.get(a.size() - 1 - tail), b.get(b.size() - 1 - tail))) {
            tail++;
        }
        int shared = head + tail;
        int longest = Math.max(a.size(), b.size()) - shared;
        boolean onlyGoesOn =
                shared == shorter && (head == 0 || tail == 0) && !(longest == 1 && Negation.differs(older, newer));
        if (longest == 0
                || longest > LONGEST_SPAN
                || shared < FEWEST_SHARED
                || shorter - shared > shared
                || onlyGoesOn) {
            return Optional.empty();
        }
        return Optional.of(new Difference(span(older, a, head, tail), span(newer, b, head, tail)));
    }

    private static List<MatchResult> tokens(String text) {
        boolean ascii = text.chars().allMatch(c -> c < 128);
        return (ascii ? ASCII_TOKEN : TOKEN).matcher(text).results().toList();
    }

    /** Most pairs share too few letters at their ends to be worth splitting into words. */
    private static boolean plainlyUnlike(String a, String b) {
        int shared = sharedLetters(a, b, 1) + sharedLetters(a, b, -1);
        return shared < Math.min(a.length(), b.length()) / 5;
    }

    /** The letters and digits that two texts have in common from their start (step 1) or from their end (-1). */
    private static int sharedLetters(String a, String b, int step) {
        int i = letter(a, step > 0 ? 0 : a.length() - 1, step);
        int j = letter(b, step > 0 ? 0 : b.length() - 1, step);
        int shared = 0;
        while (i >= 0 && j >= 0 && Character.toLowerCase(a.charAt(i)) == Character.toLowerCase(b.charAt(j))) {
            shared++;
            i = letter(a, i + step, step);
            j = letter(b, j + step, step);
        }
        return shared;
    }

    private static int letter(String text, int from, int step) {
        for (int at = from; at >= 0 && at < text.length(); at += step) {
            if (Character.isLetterOrDigit(text.charAt(at))) {
                return at;
            }
        }
        return -1;
    }

    private static boolean same(MatchResult a, MatchResult b) {
        return a.group().equalsIgnoreCase(b.group());
    }

    private static String span(String text, List<MatchResult> tokens, int head, int tail) {
        int last = tokens.size() - 1 - tail;
        return last < head
                ? ""
                : text.substring(tokens.get(head).start(), tokens.get(last).end());
    }
}
