package dev.larch.internal.summary;

import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Labels;
import dev.larch.internal.text.Trait;
import dev.larch.internal.text.Word;
import java.util.List;
import java.util.regex.Pattern;

/** How likely a sentence is to tell a fact, a decision or a change, by its form. The cues are English. */
public final class Appeal {
    /** People tell their news in the first person, and answer someone else's in the second. */
    private static final double OF_SELF = 1.3;

    private static final double TO_OTHER = 0.8;
    private static final double DATED = 1.25;
    private static final double NAMES = 1.35;
    private static final double NEWS = 0.25;
    private static final double QUESTION = 0.5;
    private static final double COURTEOUS = 0.6;
    private static final double MERELY_COURTEOUS = 0.1;

    /** Out of its place, "It was hard." says nothing. */
    private static final double POINTS_BACK = 0.65;

    /** A heading, a line of code or of a table, or what leads up to a list. */
    private static final double FRAGMENT = 0.3;

    private static final Pattern SECOND_PERSON = Pattern.compile("[Yy](?<!\\p{L}.)(?i:our?|a)\\b");
    private static final Pattern COURTESY = Pattern.compile("(?i)^\\W*(?:hi|hey|hello|bye|thanks|thank you|congrats"
            + "|congratulations|wow|whoa|woah|oh|aw+|ha(?:ha)+|lol|sorry|glad|good (?:morning|luck|to)|sure|certainly"
            + "|of course|absolutely|here (?:is|are)|here['’]s|let me know|feel free|i hope)\\b");
    private static final Pattern PRONOUN = Pattern.compile("(?i)^\\W*(?:it|that|they|this|those|these|he|she)\\b");
    private static final Pattern WHOLE = Pattern.compile("^[^#|\\s].*[.!?…。！？؟।][^\\w.!?…。！？؟।]*+", Pattern.DOTALL);

    private Appeal() {}

    /** 1 for an ordinary sentence. One that is {@code alone} in its memory is whole however it ends. */
    public static double of(String sentence, List<Word> words, boolean alone) {
        int traits = Trait.of(sentence, words);
        return (Trait.FIRST_PERSON.in(traits) ? OF_SELF : 1)
                * (Trait.DATED.in(traits) ? DATED : 1)
                * (Trait.NAMES.in(traits) ? NAMES : 1)
                * (Trait.ENDS_ASKING.in(traits) ? QUESTION : 1)
                * (SECOND_PERSON.matcher(sentence).find() ? TO_OTHER : 1)
                * (COURTESY.matcher(sentence).lookingAt()
                        ? Trait.FIRST_PERSON.in(traits) ? COURTEOUS : MERELY_COURTEOUS
                        : 1)
                * (PRONOUN.matcher(sentence).lookingAt() ? POINTS_BACK : 1)
                * (alone || WHOLE.matcher(sentence).matches() ? 1 : FRAGMENT);
    }

    /** A further factor for what the classifier takes a sentence to do. A change of plan gains most; "Draft it." loses most. */
    static double ofAct(Labels labels) {
        return labels.english()
                ? 1
                        + NEWS * (labels.ofAny(Appeal::isNews) - labels.ofAny(Appeal::isPassing) - labels.of(Act.TASK))
                        + labels.of(Act.CANCELLATION)
                : 1;
    }

    private static boolean isNews(Act act) {
        return act.isPersonal() || act == Act.EVENT || act == Act.PLAN || act == Act.WISH || act == Act.CANCELLATION;
    }

    private static boolean isPassing(Act act) {
        return act.asks() || act == Act.CHAT;
    }
}
