package dev.larch.internal.text;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** What a text shows at a glance about whether it tells something. All but the first two are known for English only. */
public enum Trait {
    /** It has a question, which the next turn probably answers. */
    ASKS,
    /** A capitalized word stands inside a sentence, and not where someone is being addressed. */
    NAMES,
    /** It ends with a question. */
    ENDS_ASKING,
    /** Its speaker talks about themselves. */
    FIRST_PERSON,
    /** It says when something happened. */
    DATED,
    /** It has a digit. */
    NUMBER,
    /** It addresses someone. */
    SECOND_PERSON,
    /** Its speaker tells of something that they did. */
    DEED;

    private static final Set<String> SELF = Set.of("i", "my", "me", "we", "our", "us");
    private static final Set<String> TIMES = Set.copyOf(Terms.of("""
            yesterday today tonight tomorrow ago recently since week weekend month year monday tuesday wednesday
            thursday friday saturday sunday january february april june july august september october november december
            """));
    private static final Set<String> SHORT_MONTHS =
            Set.copyOf(Terms.of("jan feb mar march apr may jun jul aug sep sept oct nov dec"));
    private static final Set<String> BEFORE_DEED = Set.of("ve", "have", "just", "also", "finally", "recently", "even");
    private static final Set<String> IRREGULAR = Set.of("had", "did", "been");
    private static final Set<String> POINTERS = Set.of("last", "next");

    @SuppressWarnings("EnumOrdinal") // The bits are kept only in a cache of the same release.
    int bit() {
        return 1 << ordinal();
    }

    /** Whether this trait is among the bits that {@link #of} returned. */
    public boolean in(int bits) {
        return (bits & bit()) != 0;
    }

    /** Whether a term is an English word for a time, such as "yesterday" or "June". */
    public static boolean isTime(String term) {
        return TIMES.contains(term);
    }

    /** The bits of a text's traits. */
    public static int of(String text, List<Word> words) {
        int bits = punctuation(text) | persons(text);
        for (Word word : words) {
            boolean number = Character.isDigit(word.term().charAt(0));
            bits |= number ? NUMBER.bit() : 0;
            if (TIMES.contains(word.term())
                    || POINTERS.contains(word.term())
                    || (number ? isYear(word.term()) || isOrdinal(word.term()) : isShortMonth(text, word))) {
                bits |= DATED.bit();
            } else if (isName(text, word)) {
                bits |= NAMES.bit();
            }
        }
        return bits;
    }

    private static int punctuation(String text) {
        int question = Math.max(text.lastIndexOf('?'), Math.max(text.lastIndexOf('？'), text.lastIndexOf('؟')));
        if (question < 0) {
            return 0;
        }
        return text.substring(question + 1).isBlank() ? ASKS.bit() | ENDS_ASKING.bit() : ASKS.bit();
    }

    private static int persons(String text) {
        int bits = 0;
        boolean afterSubject = false;
        for (int start = 0, at = 0; at <= text.length(); at++) {
            if (at < text.length() && Character.isLetter(text.charAt(at))) {
                continue;
            }
            if (at > start && (afterSubject || at - start <= 4)) {
                String word = text.substring(start, at).toLowerCase(Locale.ROOT);
                boolean past = (word.endsWith("ed") && !word.endsWith("eed"))
                        || IRREGULAR.contains(word)
                        || English.BASE_FORMS.containsKey(word);
                bits |= (SELF.contains(word) ? FIRST_PERSON.bit() : 0)
                        | (word.equals("you") || word.equals("your") ? SECOND_PERSON.bit() : 0)
                        | (afterSubject && past ? DEED.bit() : 0);
                afterSubject = word.equals("i") || word.equals("we") || (afterSubject && BEFORE_DEED.contains(word));
            }
            start = at + 1;
        }
        return bits;
    }

    /** "May" and "March" are months where they have a capital inside a sentence. */
    private static boolean isShortMonth(String text, Word word) {
        return SHORT_MONTHS.contains(word.term())
                && word.start() >= 2
                && Character.isUpperCase(text.charAt(word.start()))
                && Character.isLetterOrDigit(text.charAt(word.start() - 2));
    }

    private static boolean isOrdinal(String term) {
        return term.length() <= 4 && Stream.of("st", "nd", "rd", "th").anyMatch(term::endsWith);
    }

    private static boolean isYear(String term) {
        return term.length() == 4
                && (term.startsWith("19") || term.startsWith("20"))
                && term.chars().allMatch(Character::isDigit);
    }

    private static boolean isName(String text, Word word) {
        int start = word.start();
        if (start < 2 || !Character.isUpperCase(text.charAt(start))) {
            return false;
        }
        char before = text.charAt(start - 1);
        if (before == '"' || before == '“') {
            return true;
        }
        // "Hey Ada" and "Thanks, Ada" name nobody new: the word before must be in lower case.
        int previous = start - 1;
        while (previous > 0 && Character.isLetter(text.charAt(previous - 1))) {
            previous--;
        }
        return before == ' ' && previous < start - 1 && Character.isLowerCase(text.charAt(previous));
    }
}
