package dev.larch.internal.summary;

import dev.larch.Memory;
import dev.larch.Node;
import dev.larch.Tree;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.text.Sentences;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import dev.larch.internal.tree.time.TimeLevel;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A node as it was when it was read. */
public record NodeCopy(
        String id,
        Tree tree,
        String label,
        String summary,
        List<String> quoted,
        boolean stale,
        int size,
        int childCount,
        boolean isSession,
        Optional<Period> period,
        Optional<Memory> memory)
        implements Node {
    private static final int LONGEST_LABEL = 48;
    private static final Map<TimeLevel, ChronoUnit> UNITS = Map.of(
            TimeLevel.DAY, ChronoUnit.DAYS,
            TimeLevel.WEEK, ChronoUnit.WEEKS,
            TimeLevel.MONTH, ChronoUnit.MONTHS,
            TimeLevel.YEAR, ChronoUnit.YEARS);

    public static Node of(Scope scope, Lines lines, Tree tree, int node) {
        if (node < 0) {
            return of(scope, lines, tree, node, Summary.of(scope, tree, node));
        }
        SpaceView state = scope.state();
        String text = state.text(node);
        List<String> words = Sentences.pieces(Lines.oneLine(text), LONGEST_LABEL);
        String label =
                words.isEmpty() ? state.catalog().of(node).id : words.get(0).strip() + (words.size() > 1 ? " …" : "");
        return new NodeCopy(
                new NodeId(tree, node).toString(),
                tree,
                label,
                text,
                List.of(),
                false,
                1,
                0,
                false,
                Optional.empty(),
                Optional.of(state.memory(state.catalog().of(node))));
    }

    /** Its label differs from those of the siblings that have stored summaries. */
    public static Node of(Scope scope, Lines lines, Tree tree, int node, Summary summary) {
        int parent = scope.state().tree(tree).parent(node);
        SiblingLabels labels = new SiblingLabels(scope, lines, tree, parent);
        if (parent != Hierarchy.NONE) {
            Arrays.stream(largestFirst(scope, tree, parent))
                    .takeWhile(sibling -> sibling != node)
                    .filter(sibling -> sibling < 0)
                    .forEach(sibling ->
                            Extract.stored(scope, tree, sibling).ifPresent(its -> labels.next(sibling, its)));
        }
        return of(scope, lines, tree, node, summary, labels);
    }

    /** A node's children: by size in the topic tree, and by time in the other. */
    public static List<Node> under(Scope scope, Lines lines, Tree tree, int parent) {
        SiblingLabels labels = new SiblingLabels(scope, lines, tree, parent);
        Map<Integer, Node> copies = new LinkedHashMap<>();
        for (int child : largestFirst(scope, tree, parent)) {
            copies.put(
                    child,
                    child < 0
                            ? of(scope, lines, tree, child, Summary.of(scope, tree, child), labels)
                            : of(scope, lines, tree, child));
        }
        return tree == Tree.TOPIC
                ? List.copyOf(copies.values())
                : Arrays.stream(children(scope, tree, parent))
                        .mapToObj(copies::get)
                        .toList();
    }

    private static int[] largestFirst(Scope scope, Tree tree, int parent) {
        Hierarchy hierarchy = scope.state().tree(tree);
        int[] children = children(scope, tree, parent);
        IntArrays.stableSort(children, (a, b) -> hierarchy.size(b) - hierarchy.size(a));
        return children;
    }

    private static Node of(Scope scope, Lines lines, Tree tree, int node, Summary summary, SiblingLabels labels) {
        SpaceView state = scope.state();
        List<Extract.Quote> quotes =
                summary.prose().isEmpty() ? summary.extract().quotes() : List.of();
        String label = labels.next(node, summary.extract());
        int size = state.tree(tree).size(node);
        return new NodeCopy(
                new NodeId(tree, node).toString(),
                tree,
                label,
                summary.text(state, lines),
                quotes.stream()
                        .map(quote -> state.catalog().of(quote.leaf()).id)
                        .toList(),
                summary.stale(),
                size,
                children(scope, tree, node).length,
                tree == Tree.TIME && state.timeline().isSession(node),
                tree == Tree.TIME ? period(state.timeline(), node) : Optional.empty(),
                Optional.empty());
    }

    private static Optional<Period> period(ReadOnlyTimeTree timeline, int node) {
        return Optional.ofNullable(UNITS.get(timeline.level(node)))
                .map(unit -> new Period(unit, LocalDate.ofEpochDay(timeline.number(node))));
    }

    /** The day or days of a node in the time tree. */
    public static String days(SpaceView state, Lines lines, int node) {
        String first = lines.date(state.timeline().start(node));
        String last = lines.date(state.timeline().end(node));
        return first.equals(last) ? first : first + " to " + last;
    }

    /** A node's children, without the leaves that are out of scope. */
    public static int[] children(Scope scope, Tree tree, int node) {
        return Arrays.stream(scope.state().tree(tree).children(node))
                .filter(child -> child < 0 || scope.test(child))
                .toArray();
    }
}
