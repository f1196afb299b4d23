package dev.larch.internal.life;

import dev.larch.internal.classify.Attribute;
import dev.larch.internal.classify.Classifier;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a sentence gives as the value of an attribute, as far as its names and numbers show.
 *
 * @param given the words of the value, in lower case; empty if it names none
 * @param left those of a value that it says is over, as after "from"
 * @param names all of its names
 * @param phrase the value as it is written
 * @param firm whether the word before the value leaves no doubt, as "work at" does and "work with" does not
 */
record Values(Set<String> given, Set<String> left, Set<String> names, String phrase, boolean firm) {
    private static final Pattern WORD =
            Pattern.compile("\\p{Sc}?[\\p{L}\\p{N}]++(?:[,.'’][\\p{L}\\p{N}]++){0,3}[#+]{0,2}|[,.;:!]");
    private static final Set<String> ARTICLES = Set.of("a", "an", "the", "my", "our");
    private static final Set<String> LEAVING = Set.of("from", "left", "leave", "leaving", "quit", "not");
    private static final Set<String> VAGUE = Set.of("with", "on", "near", "outside");
    private static final Set<String> TITLES = Set.of("dr", "mr", "mrs", "ms", "may", "march");

    /** Without an attribute, every name is a value. */
    static Values of(String sentence, @Nullable Attribute attribute) {
        boolean lowerCase = !hasCapital(sentence, 1);
        Set<String> given = new HashSet<>();
        Set<String> left = new HashSet<>();
        Set<String> names = new HashSet<>();
        List<String> phrase = new ArrayList<>();
        boolean firm = false;
        String lead = ".";
        for (MatchResult match : WORD.matcher(sentence).results().toList()) {
            String word = match.group();
            word = word.endsWith("'s") || word.endsWith("’s") ? word.substring(0, word.length() - 2) : word;
            String plain = word.toLowerCase(Locale.ROOT);
            boolean name = isName(
                    word,
                    plain,
                    lead,
                    lowerCase && attribute != null && attribute.leads().contains(lead));
            if (name) {
                names.add(plain);
            }
            boolean wantsAmount = attribute != null && attribute.isAmount();
            if (!(wantsAmount ? isAmount(plain) : name)) {
                lead = ARTICLES.contains(plain) || name ? lead : plain;
            } else if (LEAVING.contains(lead)) {
                left.add(plain);
            } else if (attribute == null
                    || attribute.leads().isEmpty()
                    || attribute.leads().contains(lead)) {
                given.add(plain);
                phrase.add(word);
                firm |= wantsAmount || !VAGUE.contains(lead);
            }
        }
        return new Values(given, left, names, String.join(" ", phrase), firm);
    }

    /** Where a capital says nothing, a name is a word that is not an everyday one. */
    private static boolean isName(String word, String plain, String lead, boolean expected) {
        boolean capital = hasCapital(word, 0);
        if (!Character.isLetter(word.charAt(0)) || !(capital || expected) || TITLES.contains(plain)) {
            return false;
        }
        List<String> terms = Terms.of(word);
        return !terms.isEmpty()
                && !Trait.isTime(terms.get(0))
                && ((capital && !".!:".contains(lead)) || !Classifier.knows(plain));
    }

    private static boolean hasCapital(String text, int from) {
        for (int i = from; i < text.length(); i++) {
            if (Character.isUpperCase(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** "On 4 May" is no salary. */
    private static boolean isAmount(String word) {
        return word.length() > 2 && word.chars().anyMatch(Character::isDigit);
    }

    static boolean share(Set<String> some, Set<String> others) {
        return !Collections.disjoint(some, others);
    }
}
