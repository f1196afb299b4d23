package dev.larch.internal.classify;

import dev.larch.internal.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The little English grammar that a linear model cannot learn: where a clause ends, and whom it is about. */
final class Clauses {
    private static final int SHORTEST = 12;
    private static final int MOST = 4;

    private static final Pattern BREAK =
            Pattern.compile("[,;] (?:(?:and|but|so) )?| (?:[-–—]|and|but|so|because|though) ");
    private static final Pattern SELF = Pattern.compile("(?i)(?<![\\p{L}\\d])(?:i|im|ive|we|me|us)\\b");
    private static final Pattern OWNER = Pattern.compile("(?i)(?<![\\p{L}\\d])(?:my|our)\\b");
    private static final Pattern OTHER_PERSON = Pattern.compile(
            "(?i)(?:s?hes?|his|her|(?:my|our|a|an) (?:\\w+ ){0,2}"
                    + "(?:friend|buddy|mate|pal|colleague|coworker|neighbou?r|\\w+mate|cousin|sister|brother|mum|mom|dad|mother"
                    + "|father|parent|son|daughter|kid|aunt|uncle|niece|nephew|wife|husband|partner|\\w+friend|boss|manager|supervisor|doctor|landlord|teacher|ex)s?)\\b");
    private static final Pattern NAME_AND_VERB = Pattern.compile("^(\\p{Lu}\\p{L}+)(?<!ly)(?: \\p{Lu}\\p{L}+)?"
            + "(?:['’]s| is)?(?: (?:just|now|has|will))* (?:got|took|left|quit|bought|sold|went|lives|works|starts|drives"
            + "|\\p{L}{3,}(?:ed|ing))\\b");
    private static final Pattern POINTS_BACK = Pattern.compile("(?i)(?:s?hes?|his|her|they|their|its?|that|those)\\b");

    private static final Pattern ALWAYS = Pattern.compile(
            "(?i)(?<![\\p{L}\\d])(?:always|never|ever|every|whenever|stop|not|future|from now|going forward|any ?more|default)\\b");

    private static final Pattern NARRATION = Pattern.compile(
            "(?i)^(?:\\w+, |from now on,? )?(?:(?:and|but|so|also|just) )?(?:i|im|ive|we|the|it|my|want)\\b");
    private static final Pattern TO_LISTENER = Pattern.compile(
            "(?i)(?<!can |could |do |thank |\\p{L})your?\\b"
                    + "|(?<![\\p{L}\\d])(?:answers|repl(?:y|ies)|responses|explanations|always|please|so (?:keep|use|no|include|give|add)|don['’]?t want|rule|apply)\\b");
    private static final Pattern ASKS = Pattern.compile("(?i)(?:^|[,-] )(?:can|could|do) you\\b");

    private static final Pattern NAMED_SUPERIOR = Pattern.compile(
            "(?i:(?<![\\p{L}\\d])(?:my|new) (?:(?!old|former|ex|last|bank)\\w+ )?"
                    + "(?:boss|manager|supervisor|foreman|advis[eo]r|lead|leader|chief))(?:,| is(?: an? \\w+ (?:named|called))?)? (?!I\\b)\\p{Lu}");

    private static final Pattern FROM_NOW_ON =
            Pattern.compile("(?i)(?<![\\p{L}\\d])(?:from (?:now|here) on|going forward|in future"
                    + "|henceforth|(?:each|every) (?:reply|answer|response|message))\\b");

    private Clauses() {}

    /** A sentence's clauses; none if it has only one. A short one stays with its neighbour, as in "Ada and I". */
    static List<Span> of(String text, Span sentence) {
        List<Span> clauses = new ArrayList<>();
        int start = sentence.start();
        Matcher next = BREAK.matcher(text).region(start, sentence.end());
        while (clauses.size() + 1 < MOST && next.find()) {
            boolean whole = next.start() - start >= SHORTEST || text.startsWith("I'm ", start);
            if (whole
                    && next.start() > start
                    && sentence.end() - next.end() >= SHORTEST
                    && !joinsSubjects(text, start, next)) {
                clauses.add(new Span(start, next.start()));
                start = next.end();
            }
        }
        if (!clauses.isEmpty()) {
            clauses.add(new Span(start, sentence.end()));
        }
        return clauses;
    }

    /** "My husband Declan and I live here." */
    private static boolean joinsSubjects(String text, int start, Matcher next) {
        String before = text.substring(start, next.start());
        return next.group().equals(" and ")
                && text.regionMatches(true, next.end(), "I ", 0, 2)
                && before.split(" ", -1).length <= 3
                && OTHER_PERSON.matcher(before).lookingAt();
    }

    /** Whether its subject is somebody else, as in "Mira got a job at Acme" and not in "Acme hired me". */
    static boolean isAboutOther(String clause) {
        if (namesSelf(clause)) {
            return false;
        }
        Matcher named = NAME_AND_VERB.matcher(clause);
        return OTHER_PERSON.matcher(clause).lookingAt()
                || (named.lookingAt()
                        && !Classifier.knows(named.group(1))
                        && !OWNER.matcher(clause).find());
    }

    /** Whether it opens with a word that only the sentence before it explains. */
    static boolean pointsBack(String sentence) {
        return POINTS_BACK.matcher(sentence).lookingAt();
    }

    static boolean namesSelf(String clause) {
        return SELF.matcher(clause).find();
    }

    /** "Could you always cite sources?" is for good, and "Could you cite sources?" for this once. */
    static boolean saysAlways(String question) {
        return ALWAYS.matcher(question).find();
    }

    /** "I'll use shorter sentences" has the words of an instruction, and tells the listener nothing to do. */
    static boolean narrates(String sentence) {
        return NARRATION.matcher(sentence).lookingAt()
                && !TO_LISTENER.matcher(sentence).find();
    }

    /** Whether it is a request or runs on into one, with or without a question mark. */
    static boolean asks(String sentence) {
        return ASKS.matcher(sentence).find();
    }

    /** "My boss Greta moved the meeting" is an event that says in passing who the boss is. */
    static boolean namesSuperior(String sentence) {
        return NAMED_SUPERIOR.matcher(sentence).find();
    }

    /** Whether it says outright that it holds for what is to come. */
    static boolean saysFromNowOn(String sentence) {
        return FROM_NOW_ON.matcher(sentence).find();
    }
}
