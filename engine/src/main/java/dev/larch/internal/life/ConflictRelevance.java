package dev.larch.internal.life;

import dev.larch.internal.text.Difference;
import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Negation;
import dev.larch.internal.text.Terms;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Whether a conflict bears on a question. Two sentences that differ in one span are an old and a new value, or one
 * statement about two things, and only the question shows which: its words name the thing, and it asks for the value.
 */
public final class ConflictRelevance {
    private final Set<String> asked;
    private final boolean checksValue;

    /** For a question with these terms. It checks a value if it wants a yes or a no. */
    public ConflictRelevance(List<String> asked, boolean checksValue) {
        this.asked = new HashSet<>(asked);
        this.checksValue = checksValue;
    }

    /** Whether the newer text is a later answer to the question that the older one answers. */
    public boolean holds(String older, String newer, Difference difference) {
        Set<String> before = askedIn(older);
        Set<String> after = askedIn(newer);
        Set<String> changed = askedIn(difference.was() + " " + difference.now());
        // Without spaces, a change also breaks the pairs of characters around it, which are not part of it.
        if (before.equals(after) || changed.isEmpty()) {
            return true;
        }
        if (!keepsTopic(before, after)) {
            return false;
        }
        if (Negation.differs(older, newer)) {
            return true;
        }
        // The question has words of the span that changed.
        boolean lost = !after.containsAll(before);
        String text = lost ? older : newer;
        String span = lost ? difference.was() : difference.now();
        if (text.stripLeading().startsWith(span)) {
            return false;
        }
        boolean last = text.substring(text.lastIndexOf(span) + span.length())
                .codePoints()
                .noneMatch(Character::isLetterOrDigit);
        // "Do I love jazz?" and "Do I work at Acme?" check a value; "Who works at Acme?" does not.
        return isName(span) ? checksValue && last : checksValue || !lost || before.size() <= 2;
    }

    private static boolean keepsTopic(Set<String> before, Set<String> after) {
        List<String> topic = before.stream().filter(term -> !Filler.is(term)).toList();
        return topic.isEmpty() || topic.stream().anyMatch(after::contains);
    }

    private static boolean isName(String span) {
        return span.codePoints().anyMatch(c -> Character.isUpperCase(c) || Character.isDigit(c));
    }

    private Set<String> askedIn(String text) {
        Set<String> terms = new HashSet<>(Terms.of(text));
        terms.retainAll(asked);
        return terms;
    }
}
