package dev.larch.internal.summary;

import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Up to three telling words that stand side by side.
 *
 * @param nounness from 0 to 1, how much its place looks like that of "old guitar" in "my old guitar is". In languages
 *     other than English only names gain
 */
record Phrase(List<String> terms, String written, double nounness) {
    private static final int MOST_WORDS = 3;
    private static final int LONGEST = 36;
    private static final double UNLIKELY = 0.05;

    /** Each phrase looks back over its sentence, so only so many words of one are read. */
    private static final int MOST_READ = 200;

    private static final Set<String> DETERMINERS = Set.of(
            "a", "an", "the", "my", "our", "your", "his", "her", "their", "some", "any", "no", "another", "every");
    private static final Set<String> PREPOSITIONS =
            Set.of("of", "for", "in", "at", "on", "about", "with", "from", "into", "like", "love", "prefer");

    /** Words that count, place or point, and nouns that could stand for anything. */
    private static final Set<String> NAMING_NOTHING = Set.copyOf(Terms.of("""
            two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty hundred half couple
            first second third fourth last next every another others many several less least enough whole rest
            without within outside inside behind across towards near ahead instead already almost either neither
            whether whatever however else sometimes often online minute hour morning afternoon evening night moment
            new old big small bad able kinda might may question idea example part place point reason photo picture pic
            life man woman people person front side news
            """));

    boolean isName() {
        return nounness == 1 && Character.isUpperCase(written.codePointAt(0));
    }

    /** The phrases of a sentence that has these telling words. */
    static List<Phrase> in(String sentence, List<Word> telling) {
        List<Word> words = telling.stream()
                .filter(word -> !NAMING_NOTHING.contains(word.term()))
                .limit(MOST_READ)
                .toList();
        List<Phrase> phrases = new ArrayList<>();
        for (int first = 0; first < words.size(); first++) {
            for (int last = first; last < Math.min(words.size(), first + MOST_WORDS); last++) {
                if (last > first && !adjoins(sentence, words, last)) {
                    break;
                }
                String written = sentence.substring(
                        words.get(first).start(), words.get(last).end());
                if (isReadable(sentence, words.get(first), words.get(last)) && written.length() <= LONGEST) {
                    phrases.add(new Phrase(
                            words.subList(first, last + 1).stream()
                                    .map(Word::term)
                                    .toList(),
                            written.endsWith("'s") || written.endsWith("’s")
                                    ? written.substring(0, written.length() - 2)
                                    : written,
                            nounness(sentence, words, first, last)));
                }
            }
        }
        return phrases;
    }

    /** Whether a word follows the one before it with nothing but a space or a hyphen between. */
    private static boolean adjoins(String sentence, List<Word> words, int at) {
        return at > 0
                && at < words.size()
                && words.get(at - 1).end() + 1 == words.get(at).start()
                && " -".indexOf(sentence.charAt(words.get(at - 1).end())) >= 0;
    }

    /** It begins and ends with a word of letters, and is no half of "check-in". */
    private static boolean isReadable(String sentence, Word first, Word last) {
        return last.end() - first.start() > 1
                && Character.isLetter(sentence.codePointAt(first.start()))
                && Character.isLetter(sentence.codePointAt(last.start()))
                && !sentence.startsWith("-", first.start() - 1)
                && !sentence.startsWith("-", last.end());
    }

    private static double nounness(String sentence, List<Word> words, int first, int last) {
        boolean opensRun = !adjoins(sentence, words, first);
        boolean endsRun = !adjoins(sentence, words, last + 1);
        if (words.subList(first, last + 1).stream().allMatch(word -> isCapital(sentence, word))
                && !opensSentence(sentence, words.get(last))) {
            boolean partOfName = (!opensRun
                            && isCapital(sentence, words.get(first - 1))
                            && !opensSentence(sentence, words.get(first - 1)))
                    || (!endsRun && isCapital(sentence, words.get(last + 1)));
            return partOfName || (first < last && opensSentence(sentence, words.get(first))) ? 0.3 : 1;
        }
        int end = words.get(last).end();
        if (sentence.startsWith("ly", end - 2)
                || (sentence.startsWith("ed", end - 2) && end - words.get(last).start() > 4)) {
            return UNLIKELY / 2;
        }
        int start = first;
        while (adjoins(sentence, words, start)) {
            start--;
        }
        double cue = cue(sentence, words.get(start).start());
        // In "the dog chasing cats" a verb has ended the phrase.
        for (int i = start + 1; i <= last; i++) {
            cue *= sentence.startsWith("ing", words.get(i).end() - 3) ? 0.5 : 1;
        }
        return Math.max(UNLIKELY, cue * (endsRun ? 1 : 0.3) * (opensRun ? 1 : 0.7));
    }

    /** What the word before a run of telling words says about it, or the one before that, as in "a great film". */
    private static double cue(String sentence, int start) {
        String[] before = sentence.substring(Math.max(0, start - 24), start)
                .toLowerCase(Locale.ROOT)
                .split(" ", -1);
        String near = before.length > 1 ? before[before.length - 2] : "";
        if (DETERMINERS.contains(near)) {
            return 1;
        }
        return PREPOSITIONS.contains(near)
                ? 0.8
                : before.length > 2 && DETERMINERS.contains(before[before.length - 3]) ? 0.4 : 0.12;
    }

    private static boolean isCapital(String sentence, Word word) {
        return Character.isUpperCase(sentence.codePointAt(word.start()));
    }

    /** Or an item of a list, or a heading: there a capital marks no name. */
    private static boolean opensSentence(String sentence, Word word) {
        int start = word.start();
        return start < 2
                || sentence.charAt(start - 1) != ' '
                || !(Character.isLetter(sentence.charAt(start - 2)) || sentence.charAt(start - 2) == ',')
                || sentence.lastIndexOf("**", start) >= 0
                || sentence.startsWith("#");
    }
}
