package dev.larch.internal.text;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** Tells greetings, thanks and farewells in English from what has a subject. */
public final class SmallTalk {
    /** A text with more terms than this that are not filler has a subject. */
    public static final int MOST_EXCUSED = 3;

    /** The name in "Hey Ada!" and in "See you, Ada.", and greetings whose words mean something elsewhere. */
    private static final Pattern EXCUSED = Pattern.compile(
            "(?:,|(?<!\\p{L})(?i:hi|hey|hello|thanks|thank you|bye|wow|congrats)) \\p{Lu}\\p{L}*+(?=[,.!?]|$)"
                    + "|(?<!\\p{L})[Gg]ood (?:morning|afternoon|evening|night)\\b");

    private SmallTalk() {}

    /** Whether a text has words, and none but function words, filler and the name of whom it addresses. */
    public static boolean is(String text, List<Word> words) {
        int substance = Filler.substance(words);
        if (substance > MOST_EXCUSED || text.codePoints().noneMatch(Character::isLetter)) {
            return false;
        }
        BitSet excused = new BitSet();
        EXCUSED.matcher(text).results().forEach(match -> excused.set(match.start(), match.end()));
        return words.stream().allMatch(word -> Filler.is(word.term()) || excused.get(word.start()));
    }
}
