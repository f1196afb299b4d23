package dev.larch.bench.recall.study;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The crude stems that contexts are scored by. They owe nothing to Larch's own stemmer, which they are to judge. */
final class Prefixes {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]{3,}|(?<![\\p{L}_])\\p{N}+(?![\\p{L}\\p{N}_])");
    private static final Pattern ENDING = Pattern.compile("(?:ing|e[ds]?|s)$");
    private static final int LONGEST = 7;
    private static final Set<String> EMPTY_WORDS = Set.of("""
            the this that these those all any both each many more most much one other some such
            she her him his its our their them they you your how what when where which who why
            are been being can could did does had has have may should was were will would
            about after before between during for from including into like out over through with
            also and because but just not now only than then there too very while mention mentioned said
            """.split("\\s+"));

    private Prefixes() {}

    static Set<String> of(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .filter(word -> !EMPTY_WORDS.contains(word))
                .map(word -> ENDING.matcher(word).replaceFirst(""))
                .map(stem -> stem.substring(0, Math.min(stem.length(), LONGEST)))
                .collect(Collectors.toCollection(HashSet::new));
    }
}
