package dev.larch.internal.classify;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;

/**
 * A sentence's wording as hashes: its words, their beginnings, their pairs, and how it opens and ends. In pairs, a
 * name, a number and an unknown word stand as such, so that "I work at Acme" teaches "I work at Globex".
 *
 * @param english whether at least a third of its words are known, names apart
 */
public record Features(IntArrayList hashes, boolean english) {
    private static final int MOST_TOKENS = 80;
    private static final int STEM = 5;
    private static final int OPENING = 3;
    private static final int NAME = 1;
    private static final int NUMBER = 2;
    private static final int UNKNOWN = 3;
    private static final int EDGE = 4;
    private static final int BEGINNING = 5;
    private static final String MARKS = "?!:,$€£";

    /** {@code known} says whether a word's hash is in the vocabulary. */
    public static Features of(String sentence, IntPredicate known) {
        IntArrayList hashes = new IntArrayList(64);
        int previous = EDGE;
        int opening = EDGE;
        int tokens = 0;
        int familiar = 0;
        int strange = 0;
        for (int at = 0, end; at < sentence.length() && tokens < MOST_TOKENS; at = end) {
            char first = sentence.charAt(at);
            end = endOfToken(sentence, at);
            int token;
            if (Character.isDigit(first)) {
                token = pair(NUMBER, Character.isLetter(sentence.charAt(end - 1)) ? hash(sentence, end - 1, end) : 0);
            } else if (Character.isLetter(first)) {
                token = hash(sentence, at, end);
                boolean isKnown = known.test(token);
                boolean capital = Character.isUpperCase(first);
                familiar += isKnown ? 1 : 0;
                strange += isKnown || capital ? 0 : 1;
                if (end - at >= STEM) {
                    hashes.add(pair(BEGINNING, hash(sentence, at, at + STEM)));
                }
                if (!isKnown) {
                    token = capital ? NAME : UNKNOWN;
                } else if (capital && tokens > 0 && !isI(sentence, at, end)) {
                    hashes.add(pair(previous, NAME));
                }
            } else if (MARKS.indexOf(first) >= 0) {
                token = hash(sentence, at, end);
            } else {
                continue;
            }
            hashes.add(token);
            hashes.add(pair(previous, token));
            if (++tokens <= OPENING) {
                opening = pair(opening, token);
                hashes.add(~opening);
            }
            previous = token;
        }
        hashes.add(pair(previous, EDGE));
        hashes.add(pair(EDGE, Integer.highestOneBit(tokens)));
        return new Features(hashes, familiar > 0 && 2 * familiar >= strange);
    }

    /** What each feature counts for, so that a long sentence is no surer than a short one. */
    public float weight() {
        return (float) (1 / Math.sqrt(hashes.size()));
    }

    /** The hash under which a word is in the vocabulary. */
    public static int hash(String word) {
        return hash(word, 0, word.length());
    }

    private static boolean isI(String text, int at, int end) {
        return text.charAt(at) == 'I' && (end == at + 1 || isApostrophe(text.charAt(at + 1)));
    }

    private static int endOfToken(String text, int start) {
        int end = start + 1;
        while (Character.isLetterOrDigit(text.charAt(start))
                && end < text.length()
                && (Character.isLetterOrDigit(text.charAt(end)) || joins(text, end))) {
            end++;
        }
        return end;
    }

    /** An apostrophe inside a word, or a sign inside a number. A possessive of a name leaves it a name. */
    private static boolean joins(String text, int at) {
        return at + 1 < text.length()
                && (isApostrophe(text.charAt(at))
                        ? Character.isLetter(text.charAt(at + 1))
                        : ",.:".indexOf(text.charAt(at)) >= 0
                                && Character.isDigit(text.charAt(at - 1))
                                && Character.isDigit(text.charAt(at + 1)));
    }

    private static boolean isApostrophe(char c) {
        return c == '\'' || c == '’';
    }

    /** FNV-1a without case or apostrophes, which many people leave out. */
    private static int hash(String text, int from, int to) {
        int hash = 0x811C9DC5;
        for (int i = from; i < to; i++) {
            char c = text.charAt(i);
            hash = isApostrophe(c) ? hash : (hash ^ Character.toLowerCase(c)) * 0x01000193;
        }
        return hash;
    }

    private static int pair(int first, int second) {
        return Integer.rotateLeft(first * 0x9E3779B9, 13) + second * 0x85EBCA6B;
    }
}
