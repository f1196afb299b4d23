package dev.larch.internal.summary;

import dev.larch.Memory;
import dev.larch.Node;
import dev.larch.Tree;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.text.Sentences;
import java.util.Arrays;
import java.util.List;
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
        Optional<Memory> memory)
        implements Node {
    private static final int LONGEST_LABEL = 48;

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
                Optional.of(state.memory(state.catalog().of(node))));
    }

    public static Node of(Scope scope, Lines lines, Tree tree, int node, Summary summary) {
        SpaceView state = scope.state();
        List<Extract.Quote> quotes =
                summary.prose().isEmpty() ? summary.extract().quotes() : List.of();
        String label = summary.extract().label();
        int size = state.tree(tree).size(node);
        if (tree == Tree.TIME && size > 0) {
            label = days(state, lines, node) + (label.isEmpty() ? "" : ": " + label);
        }
        return new NodeCopy(
                new NodeId(tree, node).toString(),
                tree,
                label,
                summary.text(state),
                quotes.stream()
                        .map(quote -> state.catalog().of(quote.leaf()).id)
                        .toList(),
                summary.stale(),
                size,
                children(scope, tree, node).length,
                tree == Tree.TIME && state.timeline().isSession(node),
                Optional.empty());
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
