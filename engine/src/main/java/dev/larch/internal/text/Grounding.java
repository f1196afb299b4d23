package dev.larch.internal.text;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Holds a claim against a source by their words: what a model invents is mostly a new word, a name, a number or a lost
 * "not". It cannot tell who did what to whom.
 */
public final class Grounding {
    private static final Pattern CLAUSE_END = Pattern.compile("[.,;:!?\\n。，；！？]| (?:but|and|because) ");
    private static final Pattern NUMBER = Pattern.compile("\\d++");
    private static final Pattern THOUSANDS = Pattern.compile("(?<=\\d),(?=\\d{3})");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Set<String> CALENDAR = Set.copyOf(Terms.of("""
            january february march april may june july august september october november december
            monday tuesday wednesday thursday friday saturday sunday"""));
    private static final Set<String> FRAMING = Set.copyOf(Terms.of("user assistant name named called"));

    private record Clause(Set<String> terms, boolean negated) {}

    private final Set<String> terms;
    private final Set<String> numbers;
    private final List<Clause> clauses;
    private final boolean dated;

    public Grounding(String source) {
        terms = new HashSet<>(Terms.of(source));
        numbers = numbers(source);
        clauses = clauses(source);
        dated = DATE.matcher(source).find();
    }

    /** The terms of a text that say something. */
    public static Set<String> telling(String text) {
        Set<String> telling = new HashSet<>(Terms.of(text));
        telling.removeIf(term -> Filler.is(term) || FRAMING.contains(term));
        return telling;
    }

    /** Whether the source has this share of the claim's telling terms, and the claim neither invents nor reverses. */
    public boolean bearsOut(String claim, double leastShare) {
        Set<String> said = telling(claim);
        return said.stream().filter(terms::contains).count() >= Math.max(1, leastShare * said.size())
                && !invents(claim)
                && !reverses(claim);
    }

    /** From a source with dates, other dates can be worked out, and written in words. */
    private boolean invents(String claim) {
        List<Word> words = Terms.words(claim);
        boolean ofDate = dated && words.stream().anyMatch(word -> CALENDAR.contains(word.term()));
        boolean newName = words.stream()
                .filter(word -> word.start() > 0 && Character.isUpperCase(claim.charAt(word.start())))
                .map(Word::term)
                .filter(term -> !Filler.is(term) && !FRAMING.contains(term))
                .anyMatch(term -> !terms.contains(term) && !(dated && CALENDAR.contains(term)));
        return newName
                || numbers(claim).stream()
                        .anyMatch(number -> !numbers.contains(number) && !(ofDate && number.length() <= 2));
    }

    /** Whether a clause is negated and the source's nearest is not, or the other way round. */
    public boolean reverses(String claim) {
        return clauses(claim).stream()
                .anyMatch(clause -> clauses.stream()
                        .filter(other ->
                                2 * shared(clause, other) >= clause.terms().size())
                        .max(Comparator.<Clause>comparingLong(other -> shared(clause, other))
                                .thenComparing(other -> other.negated() == clause.negated()))
                        .filter(nearest -> nearest.negated() != clause.negated())
                        .isPresent());
    }

    private static long shared(Clause one, Clause other) {
        return one.terms().stream().filter(other.terms()::contains).count();
    }

    private static List<Clause> clauses(String text) {
        return CLAUSE_END
                .splitAsStream(text)
                .map(clause -> new Clause(Collections.unmodifiableSet(telling(clause)), Negation.in(clause)))
                .filter(clause -> !clause.terms().isEmpty())
                .toList();
    }

    private static Set<String> numbers(String text) {
        return NUMBER.matcher(THOUSANDS.matcher(text).replaceAll(""))
                .results()
                .map(MatchResult::group)
                .map(digits -> digits.replaceFirst("^0++", ""))
                .collect(Collectors.toSet());
    }
}
