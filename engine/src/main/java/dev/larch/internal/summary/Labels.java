package dev.larch.internal.summary;

import dev.larch.Tree;
import dev.larch.internal.state.Scope;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Names the children of one node, the largest first, each by its best phrases that no earlier one has taken. */
final class Labels {
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMMM uuuu", Locale.ENGLISH);

    private final Scope scope;
    private final Lines lines;
    private final Tree tree;
    private final Set<String> takenPhrases = new HashSet<>();
    private final Set<String> takenLabels = new HashSet<>();

    /** For the children of a node, or of {@link Hierarchy#NONE} for the root. */
    Labels(Scope scope, Lines lines, Tree tree, int parent) {
        this.scope = scope;
        this.lines = lines;
        this.tree = tree;
        if (tree == Tree.TOPIC && parent != Hierarchy.NONE && parent != Hierarchy.ROOT) {
            Extract.stored(scope, tree, parent).filter(above -> !above.mixed()).stream()
                    .flatMap(above -> above.phrases().stream().limit(1))
                    .forEach(phrase -> takenPhrases.add(folded(phrase)));
        }
    }

    String next(int node, Extract extract) {
        boolean dated = tree == Tree.TIME && scope.state().timeline().size(node) > 0;
        if (dated && scope.state().timeline().level(node).isPeriod()) {
            // Its date tells a period from its siblings, and one subject may well fill several.
            takenPhrases.clear();
        }
        String subject = subject(extract);
        String label = dated ? when(node) + (subject.isEmpty() ? "" : ": " + subject) : subject;
        String distinct = label;
        for (int number = 2; !takenLabels.add(folded(distinct)); number++) {
            distinct = (label + " (" + number + ")").strip();
        }
        return distinct;
    }

    private String subject(Extract extract) {
        List<String> free = new ArrayList<>(extract.phrases());
        free.removeIf(phrase -> takenPhrases.contains(folded(phrase)));
        List<String> chosen = (free.isEmpty() ? extract.phrases() : free)
                .stream().limit(extract.mixed() || free.isEmpty() ? 2 : 1).toList();
        chosen.forEach(phrase -> takenPhrases.add(folded(phrase)));
        String subject = Lines.oneLine(String.join(" and ", chosen));
        boolean plain = subject.length() > 1 && !Character.isUpperCase(subject.charAt(1));
        return plain ? Character.toTitleCase(subject.charAt(0)) + subject.substring(1) : subject;
    }

    private static String folded(String phrase) {
        return phrase.toLowerCase(Locale.ROOT);
    }

    private String when(int node) {
        ReadOnlyTimeTree timeline = scope.state().timeline();
        if (!timeline.level(node).isPeriod()) {
            return NodeCopy.days(scope.state(), lines, node);
        }
        LocalDate first = LocalDate.ofEpochDay(timeline.number(node));
        return switch (timeline.level(node)) {
            case YEAR -> Integer.toString(first.getYear());
            case MONTH -> MONTH.format(first);
            case WEEK -> "Week of " + first.getDayOfMonth() + " " + MONTH.format(first);
            default -> first.getDayOfMonth() + " " + MONTH.format(first);
        };
    }
}
