package dev.larch.internal.text;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A text's language, told by its script, its function words and its letters. It depends on the text alone.
 *
 * @param language null for English, for a language without an analyzer, and in doubt
 * @param english whether it has English function words, and no better claim
 * @param foreign whether it is surely not English
 */
public record LanguageGuess(@Nullable Language language, boolean english, boolean foreign) {
    /** A text shows its language long before this many words. */
    private static final int MOST_WORDS = 200;

    private static final LanguageGuess ENGLISH = new LanguageGuess(null, true, false);
    private static final LanguageGuess DOUBT = new LanguageGuess(null, false, false);
    private static final Map<UnicodeScript, Map<String, List<Language>>> STOP_WORDS = new ConcurrentHashMap<>();

    public static LanguageGuess of(String text) {
        List<String> words = words(text);
        int english = 0;
        int accented = 0;
        Map<UnicodeScript, Integer> otherScripts = new HashMap<>();
        for (String word : words) {
            english += English.STOP_WORDS.contains(word.toLowerCase(Locale.ROOT)) ? 1 : 0;
            if (!isAscii(word)) {
                UnicodeScript script = UnicodeScript.of(word.codePointAt(0));
                accented += script == UnicodeScript.LATIN ? 1 : 0;
                otherScripts.merge(script, word.length(), Integer::sum);
            }
        }
        otherScripts.remove(UnicodeScript.LATIN);
        if (!otherScripts.isEmpty()) {
            int letters = words.stream().mapToInt(String::length).sum();
            int inOthers =
                    otherScripts.values().stream().mapToInt(Integer::intValue).sum();
            // Names and code in Latin letters are common in every language.
            if (3 * inOthers >= letters) {
                UnicodeScript main = Collections.max(
                        otherScripts.keySet(),
                        Comparator.comparing((UnicodeScript script) -> otherScripts.get(script))
                                .thenComparing(Comparator.naturalOrder()));
                return new LanguageGuess(likeliest(main, words, 0), false, true);
            }
        }
        // Most English ends here, so that it never loads the other languages' lists.
        if (words.size() < 2 || (accented == 0 && 3 * english > words.size())) {
            return english > 0 ? ENGLISH : DOUBT;
        }
        Language language = likeliest(UnicodeScript.LATIN, words, Math.max(english + 2, words.size() / 8));
        boolean foreign = language != null || (accented > english && 5 * accented >= words.size() && words.size() > 3);
        return foreign ? new LanguageGuess(language, false, true) : english > accented + 1 ? ENGLISH : DOUBT;
    }

    /** The language of a script with the most signs in these words, if it has at least so many. */
    private static @Nullable Language likeliest(UnicodeScript script, List<String> words, int fewest) {
        Map<String, List<Language>> stopWords = STOP_WORDS.computeIfAbsent(script, LanguageGuess::stopWords);
        Map<Language, Integer> signs = new EnumMap<>(Language.class);
        List<Language> languages = Arrays.stream(Language.values())
                .filter(language -> language.script == script)
                .toList();
        for (String word : words) {
            stopWords.getOrDefault(word, List.of()).forEach(language -> signs.merge(language, 1, Integer::sum));
            for (Language language : isAscii(word) ? List.<Language>of() : languages) {
                if (word.chars().anyMatch(letter -> language.letters.indexOf(letter) >= 0)) {
                    signs.merge(language, 1, Integer::sum);
                }
            }
        }
        return languages.stream()
                .filter(language -> signs.getOrDefault(language, 0) >= fewest)
                .reduce((best, next) -> signs.getOrDefault(next, 0) > signs.getOrDefault(best, 0) ? next : best)
                .orElse(null);
    }

    private static Map<String, List<Language>> stopWords(UnicodeScript script) {
        Map<String, List<Language>> languages = new HashMap<>();
        for (Language language : Language.values()) {
            if (language.script == script) {
                language.stopWords()
                        .forEach(word -> languages
                                .computeIfAbsent(new String((char[]) word), unused -> new ArrayList<>(1))
                                .add(language));
            }
        }
        return languages;
    }

    /**
     * Runs of letters. An apostrophe inside is kept, or "I've" would give the Turkish "ve", and so are capitals after
     * the first word, or "Los Angeles" would be Spanish.
     */
    private static List<String> words(String text) {
        List<String> words = new ArrayList<>();
        for (int at = 0; at < text.length() && words.size() < MOST_WORDS; at++) {
            int start = at;
            while (at < text.length()
                    && (at == start ? Character.isLetter(text.charAt(at)) : isInWord(text.charAt(at)))) {
                at++;
            }
            if (at > start) {
                String word = text.substring(start, at).replace('’', '\'');
                words.add(words.isEmpty() ? word.toLowerCase(Locale.ROOT) : word);
            }
        }
        return words;
    }

    private static boolean isInWord(char c) {
        return Character.isAlphabetic(c) || c == '\'' || c == '’' || Character.getType(c) == Character.NON_SPACING_MARK;
    }

    private static boolean isAscii(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (word.charAt(i) > 127) {
                return false;
            }
        }
        return true;
    }
}
