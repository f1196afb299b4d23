package dev.larch.internal.recall.question;

import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Word;
import java.time.ZonedDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * All that a query says by itself.
 *
 * @param text as it was asked; empty for a bare vector
 * @param words its different terms, each where it first stands
 * @param aboutAsker whether it says "I" or "my", and not "you"
 * @param pointsBack whether it has a word such as "that", whose meaning lies in the recent turns
 * @param checksValue whether it wants a yes or a no
 * @param recentTurns the turns before it, oldest first
 */
@SuppressWarnings("ArrayRecordComponent")
public record Question(
        String text,
        float[] vector,
        List<Word> words,
        List<ProperName> names,
        TimeReferences times,
        boolean aboutAsker,
        boolean asksWhen,
        boolean pointsBack,
        boolean checksValue,
        List<RecentTurn> recentTurns) {
    private static final Pattern WHEN = Pattern.compile("(?:^|[.,;?!] |\\b(?:and|so|but|since|remember|know) )"
            + "when(?: (?:did|was|were|is|are|will|does|do|has|have|had)\\b|\\W*$)"
            + "|\\bhow long\\b|\\b(?:what|which) (?:year|month|week|day|date|time)\\b");
    private static final Pattern POINTS_BACK = Pattern.compile(
            "^(?:and|but|what about|how about)\\b|\\b(?:it|that|those|there|then|they|them|he|him|she)\\b");
    private static final Pattern FIRST_PERSON = Pattern.compile("\\b(?:i|my|me)\\b");
    private static final Pattern SECOND_PERSON = Pattern.compile("\\byour?\\b");
    private static final Pattern YES_OR_NO = Pattern.compile(
            "^\\W*(?:am|is|are|was|were|do|does|did|has|have|had|can|will)\\b(?! you (?:know|remember|tell))");
    private static final Pattern MARKS = Pattern.compile("\\p{M}+");

    /** A turn before the question, with its unit vector. */
    public record RecentTurn(List<String> terms, float[] vector) {}

    /** Reads a query. {@code now} is the moment that "last week" counts from, in the zone that days are meant in. */
    public static Question read(String text, float[] vector, List<RecentTurn> recentTurns, ZonedDateTime now) {
        // At each mark of a run, \b looks back for the letter that carries them, which takes quadratic time.
        String plain = MARKS.matcher(text.toLowerCase(Locale.ROOT)).replaceAll("");
        Set<String> seen = new HashSet<>();
        return new Question(
                text,
                vector,
                Terms.words(text).stream().filter(word -> seen.add(word.term())).toList(),
                ProperName.in(text),
                TimeReferences.in(plain, now),
                FIRST_PERSON.matcher(plain).find()
                        && !SECOND_PERSON.matcher(plain).find(),
                WHEN.matcher(plain).find(),
                POINTS_BACK.matcher(plain).find(),
                YES_OR_NO.matcher(plain).find(),
                recentTurns);
    }

    public List<String> terms() {
        return words.stream().map(Word::term).toList();
    }
}
