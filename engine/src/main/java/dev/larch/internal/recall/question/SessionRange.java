package dev.larch.internal.recall.question;

import dev.larch.internal.text.LowerCase;
import dev.larch.internal.text.Span;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Sessions that a question names by their order.
 *
 * @param first the lower number, counted from 1
 * @param backwards whether 1 is the latest finished session and 0 the one going on, or 1 is the first of all
 * @param sure whether the words can only mean the conversations themselves, and not a meeting that was told of
 */
public record SessionRange(Span where, int first, int last, boolean backwards, boolean sure) {
    private static final String NOUN = "(?:session|conversation|chat|discussion|meeting|call|talk)";
    private static final String TO = " ?(?:to|through|until|and|-|–) ?";
    private static final String TALKED = "(?:talk|spoke|speak|chat|discuss)[a-z]{0,4}";
    private static final Pattern SESSIONS = Pattern.compile("\\b(?:"
            + "(?<ago>" + Numbers.CARDINAL + ") " + NOUN + "s? (?:ago|back)"
            + "|(?<beforeLast>(?:" + NOUN + "|time) before (?:the )?last|(?:second[ -](?:to[ -])?last|penultimate) "
            + NOUN + ")"
            + "|" + NOUN + "s? (?:number |#)?(?<from>" + Numbers.CARDINAL + ")(?<! an?)(?:" + TO + "(?:" + NOUN
            + " )?(?<to>" + Numbers.CARDINAL + "))?"
            + "(?! (?:day|week|month|year|hour|minute))"
            + "|(?<end>first|last|past|previous|latest) (?<count>" + Numbers.CARDINAL + ") " + NOUN + "s"
            + "|(?<nth>" + Numbers.ORDINAL + ")(?:(?: " + NOUN + ")?" + TO + "(?:the |our )?(?<toNth>" + Numbers.ORDINAL
            + "))? " + NOUN + "s?"
            + "|(?<latest>(?:last|previous|latest|most recent) " + NOUN + "|last time|(?:left|leave) off|where were we)"
            + "|(?<current>(?:this|the)(?: whole| entire)? " + NOUN + ")"
            + "|(?<earliest>first time we " + TALKED + ")"
            + ")\\b");
    /** Every such range has one of these. */
    private static final List<String> SIGNS =
            List.of("session conversation chat discussion meeting call talk time off were".split(" ", -1));

    private static final Pattern OF_OURS = Pattern.compile(
            "\\b(?:our (?:\\S+ ){0,3}" + NOUN + "s?|(?:we|you) (?:\\S+ )?(?:" + TALKED + "|said|say|told|tell))\\b");

    static Optional<SessionRange> in(String text) {
        Matcher found = SESSIONS.matcher(text);
        if (!LowerCase.hasAny(text, SIGNS) || !found.find()) {
            return Optional.empty();
        }
        Span where = new Span(found.start(), found.end());
        boolean sure = found.group("ago") != null
                || found.group().startsWith("session")
                || (found.group("current") == null
                        && !text.startsWith(" with", found.end())
                        && OF_OURS.matcher(text).find());
        String first = Stream.of("ago", "from", "nth")
                .map(found::group)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (first != null) {
            int a = Numbers.value(first);
            int b = Stream.of("to", "toNth")
                    .map(found::group)
                    .filter(Objects::nonNull)
                    .mapToInt(Numbers::value)
                    .findFirst()
                    .orElse(a);
            return Optional.of(
                    new SessionRange(where, Math.min(a, b), Math.max(a, b), found.group("ago") != null, sure));
        }
        if (found.group("count") != null) {
            return Optional.of(new SessionRange(
                    where,
                    1,
                    Numbers.value(found.group("count")),
                    !found.group("end").equals("first"),
                    sure));
        }
        int number = found.group("current") != null ? 0 : found.group("beforeLast") != null ? 2 : 1;
        return Optional.of(new SessionRange(where, number, number, found.group("earliest") == null, sure));
    }
}
