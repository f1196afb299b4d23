package dev.larch.internal.recall.question;

import dev.larch.internal.text.Postings;
import dev.larch.internal.text.ReadOnlyTermIndex;
import dev.larch.internal.text.Sentences;
import dev.larch.internal.text.Span;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Trait;
import dev.larch.internal.text.Word;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A run of capitalized words in a question, as it was written and as terms. */
public record ProperName(String written, List<String> terms) {
    private static final Pattern POSSESSIVE = Pattern.compile("['’]s$");
    private static final Pattern LOWER_CASE_WORD = Pattern.compile("(?<![\\p{L}'’])\\p{Ll}");
    private static final Set<String> NOT_NAMES =
            Set.copyOf(Terms.of("Feb March Apr May Jun Jul Aug Sep Sept Oct Nov Dec Mr Mrs Ms Dr Prof"));
    private static final int MAX_NAMES = 16;

    /** Words that are each this common may well stand together somewhere, and are taken as known. */
    private static final int MAX_CHECKED = 256;

    static List<ProperName> in(String question) {
        List<ProperName> found = new ArrayList<>();
        // In Title Case and in capitals, a capital letter says nothing.
        if (LOWER_CASE_WORD.matcher(question).find()) {
            for (Span span : Sentences.of(question)) {
                String sentence = span.of(question);
                for (List<Word> name : names(sentence)) {
                    String written = sentence.substring(
                            name.get(0).start(), name.get(name.size() - 1).end());
                    found.add(new ProperName(
                            POSSESSIVE.matcher(written).replaceFirst(""),
                            name.stream().map(Word::term).toList()));
                }
            }
        }
        return List.copyOf(found.subList(0, Math.min(found.size(), MAX_NAMES)));
    }

    /** Runs of capitalized words. A possessive ends a run. */
    private static List<List<Word>> names(String sentence) {
        List<List<Word>> names = new ArrayList<>();
        int open = -1;
        for (Word word : Terms.words(sentence)) {
            String written = sentence.substring(word.start(), word.end());
            boolean possessive = POSSESSIVE.matcher(written).find();
            if (!looksLikeName(written, word.term()) || (opensSentence(sentence, word) && !possessive)) {
                continue;
            }
            if (word.start() != open + 1 || names.isEmpty() || " -".indexOf(sentence.charAt(open)) < 0) {
                names.add(new ArrayList<>());
            }
            names.get(names.size() - 1).add(word);
            open = possessive ? -1 : word.end();
        }
        return names;
    }

    private static boolean looksLikeName(String written, String term) {
        return Character.isUpperCase(written.codePointAt(0))
                && POSSESSIVE.matcher(written).replaceFirst("").chars().anyMatch(Character::isLowerCase)
                && !Trait.isTime(term)
                && !NOT_NAMES.contains(term);
    }

    private static boolean opensSentence(String sentence, Word word) {
        for (int at = word.start() - 1; at >= 0 && sentence.charAt(at) != ':'; at--) {
            if (Character.isLetterOrDigit(sentence.charAt(at))) {
                return false;
            }
        }
        return true;
    }

    /** One Ada and another Byron do not make an Ada Byron: some memory must have all the words, or its speaker. */
    public boolean isKnownTo(ReadOnlyTermIndex index) {
        String rarest = terms.stream()
                .min(Comparator.comparingInt(
                        term -> index.frequency(term) + index.spokenBy(term).size()))
                .orElseThrow();
        return anyHasAll(index.postings(rarest), index) || anyHasAll(index.spokenBy(rarest), index);
    }

    private boolean anyHasAll(Postings leaves, ReadOnlyTermIndex index) {
        if (leaves.size() > MAX_CHECKED) {
            return true;
        }
        for (int at = 0; at < leaves.size(); at++) {
            int leaf = leaves.leaf(at);
            if (terms.stream()
                    .allMatch(term -> index.postings(term).contains(leaf)
                            || index.spokenBy(term).contains(leaf))) {
                return true;
            }
        }
        return false;
    }
}
