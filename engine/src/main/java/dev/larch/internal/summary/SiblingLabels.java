package dev.larch.internal.summary;

import dev.larch.Tree;
import dev.larch.internal.state.Scope;
import dev.larch.internal.text.Terms;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Names the children of one node, the largest first, each by its best phrases that no earlier one has taken. */
final class SiblingLabels {
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMMM uuuu", Locale.ENGLISH);

    private final Scope scope;
    private final Lines lines;
    private final Tree tree;
    private final Area areaAbove;
    private final Set<String> phrasesAbove;
    private final Set<String> takenPhrases = new HashSet<>();
    private final Set<String> takenLabels = new HashSet<>();

    /** For the children of a node, or of {@link Hierarchy#NONE} for the root. */
    SiblingLabels(Scope scope, Lines lines, Tree tree, int parent) {
        this.scope = scope;
        this.lines = lines;
        this.tree = tree;
        Optional<Extract> above =
                tree == Tree.TOPIC && parent != Hierarchy.NONE ? Extract.stored(scope, tree, parent) : Optional.empty();
        areaAbove = above.map(Extract::area).orElse(Area.NONE);
        phrasesAbove = above.filter(Extract::mixed)
                .map(extract -> beyondArea(extract).stream()
                        .limit(2)
                        .map(SiblingLabels::stems)
                        .collect(Collectors.toSet()))
                .orElse(Set.of());
        above.filter(extract -> parent != Hierarchy.ROOT && !extract.mixed()).stream()
                .flatMap(extract -> beyondArea(extract).stream().limit(1))
                .forEach(phrase -> takenPhrases.add(stems(phrase)));
    }

    String next(int node, Extract extract) {
        boolean dated = tree == Tree.TIME && scope.state().timeline().size(node) > 0;
        if (dated && scope.state().timeline().level(node).isPeriod()) {
            // Its date tells a period from its siblings, and one subject may well fill several.
            takenPhrases.clear();
        }
        String subject = subject(extract);
        String heading = dated
                ? when(node)
                : extract.area().equals(areaAbove) ? "" : extract.area().name();
        String label = heading.isEmpty() || subject.isEmpty() ? heading + subject : heading + ": " + subject;
        String distinct = label;
        for (int number = 2; !takenLabels.add(distinct.toLowerCase(Locale.ROOT)); number++) {
            distinct = (label + " (" + number + ")").strip();
        }
        return distinct;
    }

    /** Its phrases, but for those that its area's name says. */
    private static List<String> beyondArea(Extract extract) {
        List<String> phrases = new ArrayList<>(extract.phrases());
        List<String> area = Terms.of(extract.area().name());
        if (phrases.size() > 1 && !area.isEmpty()) {
            phrases.removeIf(phrase -> area.containsAll(Terms.of(phrase)));
        }
        return phrases;
    }

    private String subject(Extract extract) {
        List<String> phrases = beyondArea(extract);
        List<String> free = new ArrayList<>(phrases);
        free.removeIf(phrase -> takenPhrases.contains(stems(phrase)));
        List<String> chosen = (free.isEmpty() ? phrases : free)
                .stream().limit(extract.mixed() || free.isEmpty() ? 2 : 1).toList();
        if (tree == Tree.TOPIC
                && chosen.stream()
                        .map(SiblingLabels::stems)
                        .collect(Collectors.toSet())
                        .equals(phrasesAbove)) {
            chosen = chosen.subList(0, Math.min(1, chosen.size()));
        }
        chosen.forEach(phrase -> takenPhrases.add(stems(phrase)));
        String subject = Lines.oneLine(String.join(" and ", chosen));
        boolean plain = subject.length() > 1 && !Character.isUpperCase(subject.charAt(1));
        return plain ? Character.toTitleCase(subject.charAt(0)) + subject.substring(1) : subject;
    }

    /** "Paintings" is taken once "painting" is. */
    private static String stems(String phrase) {
        return String.join(" ", Terms.of(phrase));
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
