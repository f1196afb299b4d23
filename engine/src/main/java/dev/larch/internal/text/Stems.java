package dev.larch.internal.text;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the stems of other languages go into the term index, and how a query finds them. */
public final class Stems {
    /** A query that does not show its language is tried in those that have this share of the leaves. */
    private static final double USUAL_LANGUAGE = 0.05;

    /** Beside the words that a dictionary finds in Thai, the pairs of letters only catch what it cut wrongly. */
    private static final double SHARE_OF_PAIR = 0.3;

    private Stems() {}

    /** All that a text is indexed under: its terms, the stems that differ from them, and its language's marker. */
    static List<String> indexed(String text, List<Word> words) {
        List<String> terms = new ArrayList<>(words.size());
        words.forEach(word -> terms.add(word.term()));
        Language language = LanguageGuess.of(text).language();
        if (language != null) {
            Set<Word> known = new HashSet<>(words);
            language.stems(text).stream().filter(stem -> !known.contains(stem)).forEach(stem -> terms.add(stem.term()));
            terms.add(language.marker);
        }
        return terms;
    }

    /**
     * What to look up for a query, each with its share, unless it is in no language that the index has stems of. A word
     * is looked up as it is and by its stem, which share its weight, so the very word counts for more than another
     * form. The language's stop words are left out.
     *
     * @param words the query's different terms, where they first stand
     * @param asked those of them that count
     */
    public static Optional<Map<String, Double>> lookedUp(
            String query, List<Word> words, List<String> asked, ReadOnlyTermIndex index) {
        return Optional.ofNullable(languageOf(query, index))
                .map(language -> lookedUp(language, query, words, asked, index));
    }

    private static Map<String, Double> lookedUp(
            Language language, String query, List<Word> words, List<String> asked, ReadOnlyTermIndex index) {
        Map<String, Double> shares = new LinkedHashMap<>();
        NavigableMap<Integer, Word> stems = new TreeMap<>();
        language.stems(query).forEach(stem -> stems.put(stem.start(), stem));
        Set<String> wanted = new HashSet<>(asked);
        Set<String> taken = new HashSet<>();
        for (Word word : words) {
            Map.Entry<Integer, Word> before = stems.floorEntry(word.start());
            Word stem = before != null && before.getValue().end() > word.start() ? before.getValue() : null;
            boolean whole = stem != null && stem.start() == word.start() && stem.end() == word.end();
            if (stem != null && whole) {
                taken.add(stem.term());
            }
            if (!wanted.contains(word.term())) {
                continue;
            }
            if (stem != null && whole) {
                List<String> known = Stream.of(word.term(), stem.term())
                        .distinct()
                        .filter(form -> index.frequency(form) > 0)
                        .toList();
                List<String> forms = known.isEmpty() ? List.of(word.term()) : known;
                forms.forEach(form -> shares.merge(form, 1.0 / forms.size(), Math::max));
            } else if (stem != null || stems.isEmpty()) {
                shares.putIfAbsent(word.term(), stem != null && language == Language.THAI ? SHARE_OF_PAIR : 1);
            }
        }
        // Thai words, and words that are stop words only in English.
        stems.values().stream()
                .map(Word::term)
                .filter(stem -> !taken.contains(stem) && index.frequency(stem) > 0)
                .forEach(stem -> shares.put(stem, 1.0));
        return shares;
    }

    /** Short queries in near languages look alike, so the space's main language goes before one that it hardly has. */
    private static @Nullable Language languageOf(String query, ReadOnlyTermIndex index) {
        List<Language> present = Arrays.stream(Language.values())
                .filter(language -> index.frequency(language.marker) > 0)
                .toList();
        if (present.isEmpty()) {
            return null;
        }
        LanguageGuess guess = LanguageGuess.of(query);
        Language guessed = guess.language();
        UnicodeScript script = guessed != null ? guessed.script : UnicodeScript.LATIN;
        Optional<Language> usual = present.stream()
                .filter(language -> !guess.english() && language.script == script)
                .filter(language -> index.frequency(language.marker) >= USUAL_LANGUAGE * index.size())
                .max(Comparator.comparing((Language language) -> language == guessed)
                        .thenComparing(language -> index.frequency(language.marker)));
        return usual.orElse(guessed != null && present.contains(guessed) ? guessed : null);
    }
}
