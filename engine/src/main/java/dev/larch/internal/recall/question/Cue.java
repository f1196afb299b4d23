package dev.larch.internal.recall.question;

import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/** What the English wording of a question gives away. */
public enum Cue {
    FIRST_PERSON("\\b(?:i|my|me)\\b"),

    /** It asks what the one who is addressed has said or done. */
    RECALLS_ADDRESSEE("\\b(?:did|have|had) you\\b|\\byou (?:said|told|gave|made|wrote|[a-z]{2,20}ed)\\b|\\byour\\b"),
    WHEN("(?:^|[.,;?!] |\\b(?:and|so|but|since|remember|know) )"
            + "when(?: (?:did|was|were|is|are|will|does|do|has|have|had)\\b|\\W*+$)"
            + "|\\bhow long\\b|\\b(?:what|which) (?:year|month|week|day|date|time)\\b"),
    QUANTITY("\\bhow (?:many|much|long|old|far|often)\\b|\\b(?:number|amount|percentage|price|total)\\b"),
    NAME("^(?:who|where|which)\\b|\\bname[ds]?\\b|\\bcalled\\b"),
    /** It has a word whose meaning lies in the recent turns. */
    POINTS_BACK("^(?:and|but|what about|how about)\\b|\\b(?:it|that|those|there|then|they|them|he|him|she)\\b"),
    YES_OR_NO("^\\W*+(?:am|is|are|was|were|do|does|did|has|have|had|can|will)\\b(?! you (?:know|remember|tell))"),
    GREETING(
            "^\\W*+(?:hi|hey|hello|hiya|howdy|(?:good )?(?:morning|afternoon|evening|night)|(?:good)?bye|see you|cheers"
                    + "|thanks?|ok(?:ay)?|cool|great|nice|perfect|lol|how are you|how's it going)\\b"),
    /** It is about what was said, and not about what was done. */
    TALK(
            "\\b(?:discuss[a-z]{0,4}|talk(?:ed)?|chat(?:ted)?|sp(?:eak|oke)|sa(?:y|id)|ask(?:ed)?|mention(?:ed)?|conversations?)\\b"),
    OVERVIEW("\\b(?:summar(?:y|i[sz]e)|overview|recap|sum up|rundown|timeline|chronological|(?:story|history) of"
            + "|(?:walk|take|talk) me through|catch me up|(?:in|the|what|which) order|sequence of"
            + "|evolved?|progressed|developed over|changed over|over time"
            + "|what (?:\\S+ ){1,6}?(?:discuss(?:ed|ion)?|talk(?:ed)? about|chat(?:ted)? about)|what was said)\\b"),
    LIST(
            "\\bhow (?:many|often)\\b|\\b(?:list|all (?:the|my|of)|every time|in common|in total)\\b"
                    + "|^(?:what|which) (?:[a-z]++ ){0,3}[a-z]{2,20}[^su'\\W]s (?:has|have|does|do|did|are|were)\\b|^what are\\b|^(?:what|where) has\\b"),
    AGENDA("\\b(?:coming up|upcoming|agenda|calendar|schedule[d]?|planned|plans|appointments|lined up|ahead"
            + "|(?:what's|what is|anything|have|got) on)\\b"),
    /** One thing is described by its relation to another. */
    NESTED(
            "\\b(?:of|by|to|in|for|with) the (?:[a-z]++ ){1,3}(?:of|who|whose|that|where|which|[a-z]{2,20}ed)\\b"
                    + "|\\bthe (?:[a-z]++ ){1,3}(?:who|whose|that|where|in which|to which|from which|[a-z]{2,20}ed (?:by|with))\\b"
                    + "|(?<!^what |^who )\\b(?:does|did|is|was) the (?:[a-z]++ ){1,3}of\\b.{2,80} [a-z]++\\W*+$|'s (?:[a-z]++ ){0,2}[a-z]++'s\\b|\\bof (?:\\S++ ){1,3}?[^\\s']++'s\\b");

    /** What a long request asks for stands at its start or its end. */
    private static final int READ = 600;

    private final Pattern pattern;

    Cue(String pattern) {
        this.pattern = Pattern.compile(pattern);
    }

    static Set<Cue> in(String lower) {
        String read = lower.length() <= 2 * READ
                ? lower
                : lower.substring(0, READ) + "\n" + lower.substring(lower.length() - READ);
        Set<Cue> cues = EnumSet.allOf(Cue.class);
        cues.removeIf(cue -> !cue.pattern.matcher(read).find());
        return cues;
    }
}
