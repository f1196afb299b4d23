package dev.larch.internal.summary;

import dev.larch.internal.text.Filler;
import dev.larch.internal.text.ReadOnlyTermIndex;
import dev.larch.internal.text.Trait;
import dev.larch.internal.text.Word;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The telling words of some leaves: those that are neither filler, nor times, nor the speakers' names. */
final class Vocabulary {
    private static final int LABEL_WORDS = 3;
    private static final int LONGEST_WORD = 30;
    private static final Set<String> BEFORE_NOUNS = Set.of(
            "a", "an", "the", "my", "our", "your", "his", "her", "their", "some", "of", "for", "in", "at", "on",
            "about");

    /** One telling word where it stands. */
    record Use(String term, String written, String wholeName, boolean noun) {}

    private static final class Usage {
        String spelling;
        int leaves;
        int lastLeaf = -1;
        int uses;
        int asNoun;
        double distinction;

        Usage(String spelling) {
            this.spelling = spelling;
        }
    }

    private final ReadOnlyTermIndex index;
    private final Map<String, Usage> usages = new LinkedHashMap<>();
    private final int leaves;
    private final int size;

    /** For a sample of so many leaves out of a node of this size. */
    Vocabulary(ReadOnlyTermIndex index, int leaves, int size) {
        this.size = size;
        this.index = index;
        this.leaves = leaves;
    }

    /** The telling words of a sentence. */
    static List<Use> uses(ReadOnlyTermIndex index, String sentence, List<Word> words) {
        List<Use> uses = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            Word word = words.get(i);
            String term = word.term();
            if (!Filler.is(term) && !Trait.isTime(term) && index.spokenBy(term).size() == 0) {
                String written = spelling(sentence, word, word);
                String whole = isName(sentence, word) ? wholeName(sentence, words, i) : written;
                uses.add(new Use(term, written, whole, looksLikeNoun(sentence, words, i)));
            }
        }
        return uses;
    }

    /** Counts a sentence of a leaf. A leaf's sentences come one after another. */
    void count(int leaf, List<Use> uses) {
        for (Use use : uses) {
            Usage usage = usages.computeIfAbsent(use.term(), unused -> new Usage(use.written()));
            if (use.noun()
                    && (usage.asNoun++ == 0
                            || Character.isLowerCase(use.written().charAt(0)))) {
                usage.spelling = use.wholeName();
            }
            usage.uses++;
            usage.leaves += usage.lastLeaf == leaf ? 0 : 1;
            usage.lastLeaf = leaf;
        }
    }

    private static String spelling(String sentence, Word first, Word last) {
        String written = sentence.substring(first.start(), last.end());
        return written.endsWith("'s") || written.endsWith("’s") ? written.substring(0, written.length() - 2) : written;
    }

    /** A capital letter after a word, and not at the start of a sentence or of an item in a list. */
    private static boolean isName(String sentence, Word word) {
        int start = word.start();
        return start > 1
                && Character.isUpperCase(sentence.charAt(start))
                && sentence.charAt(start - 1) == ' '
                && Character.isLetter(sentence.charAt(start - 2));
    }

    /** "Las Vegas" for either of its words. */
    private static String wholeName(String sentence, List<Word> words, int at) {
        Word word = words.get(at);
        if (at > 0 && words.get(at - 1).end() + 1 == word.start() && isName(sentence, words.get(at - 1))) {
            return spelling(sentence, words.get(at - 1), word);
        }
        boolean goesOn = at + 1 < words.size()
                && words.get(at + 1).start() == word.end() + 1
                && isName(sentence, words.get(at + 1));
        return spelling(sentence, word, goesOn ? words.get(at + 1) : word);
    }

    /** A name, or the last word of a phrase like "my old guitar". In other languages few words pass, and none gains. */
    private static boolean looksLikeNoun(String sentence, List<Word> words, int at) {
        Word word = words.get(at);
        if (isName(sentence, word)) {
            return true;
        }
        if (at + 1 < words.size() && words.get(at + 1).start() == word.end() + 1) {
            return false;
        }
        int first = at;
        while (first > 0 && words.get(first - 1).end() + 1 == words.get(first).start()) {
            first--;
        }
        int end = words.get(first).start() - 1;
        return end > 0
                && BEFORE_NOUNS.contains(sentence.substring(sentence.lastIndexOf(' ', end - 1) + 1, end)
                        .toLowerCase(Locale.ROOT));
    }

    /** What quoting a term is worth: more if it is common here and rare in the space. */
    double weight(String term) {
        Usage usage = usages.get(term);
        return usage == null ? 0 : index.idf(term) * Math.log1p(usage.leaves);
    }

    /** A few words that set these leaves apart; empty if they have no telling word. */
    String label() {
        List<Map.Entry<String, Usage>> ranked = new ArrayList<>(usages.entrySet());
        ranked.removeIf(entry -> !isFitForLabel(entry.getValue().spelling));
        ranked.forEach(entry -> entry.getValue().distinction = distinction(entry.getKey(), entry.getValue()));
        ranked.sort(Comparator.comparingDouble(entry -> -entry.getValue().distinction));
        List<String> label = new ArrayList<>();
        for (int i = 0; i < ranked.size() && label.size() < LABEL_WORDS; i++) {
            String word = ranked.get(i).getValue().spelling;
            if (label.stream().noneMatch(chosen -> overlap(chosen, word))) {
                label.add(word);
            }
        }
        return String.join(", ", label);
    }

    private static boolean isFitForLabel(String word) {
        return word.length() <= LONGEST_WORD
                && word.codePoints().anyMatch(Character::isLetter)
                && (word.length() > 1 || Character.isIdeographic(word.charAt(0)));
    }

    private static boolean overlap(String a, String b) {
        String first = a.toLowerCase(Locale.ROOT);
        String second = b.toLowerCase(Locale.ROOT);
        return first.startsWith(second)
                || second.startsWith(first)
                || first.endsWith(second)
                || second.endsWith(first)
                || !Collections.disjoint(List.of(first.split(" ", -1)), List.of(second.split(" ", -1)));
    }

    /** Its share of these leaves, by how far that exceeds its share of the space. One leaf alone counts for little. */
    private double distinction(String term, Usage usage) {
        double here = Math.min((usage.leaves - 0.75) / leaves, (double) Math.max(1, index.frequency(term)) / size);
        double everywhere = (double) Math.max(1, index.frequency(term)) / index.size();
        double nounness = (usage.asNoun + 0.2) / (usage.uses + 1);
        double excess = Math.max(0, Math.log(here / everywhere));
        return here
                * (excess + 0.1 * index.idf(term))
                * Math.pow(nounness, 0.75)
                * Math.min(2, usage.spelling.length());
    }
}
