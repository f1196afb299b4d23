package dev.larch.internal.summary;

import dev.larch.Summarizer;
import dev.larch.Tree;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.text.Sentences;
import dev.larch.internal.tree.Hierarchy;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** What a model is given to summarize a node: its children, cut fairly to a bounded size. */
public record SummaryRequest(Tree tree, List<String> parts, int memories, int length) implements Summarizer.Request {
    private static final int MOST_CHARACTERS = 12_000;
    private static final int MOST_PARTS = 128;
    private static final int MOST_VERBATIM = 16;

    public static SummaryRequest of(Scope scope, Lines lines, Tree tree, int node) {
        Hierarchy hierarchy = scope.state().tree(tree);
        int[] children = hierarchy.children(node);
        List<String> parts = new ArrayList<>();
        int count = Math.min(children.length, MOST_PARTS);
        for (int i = 0; i < count; i++) {
            parts.add(part(scope, lines, tree, children[(int) ((long) i * children.length / count)]));
        }
        parts.removeIf(String::isEmpty);
        return new SummaryRequest(tree, cut(parts), hierarchy.size(node), length(hierarchy.size(node)));
    }

    /** A summary's length grows with the logarithm of what it covers. */
    private static int length(int memories) {
        return Math.min(1_500, 400 + 80 * (32 - Integer.numberOfLeadingZeros(memories)));
    }

    /** Whether a node's memories, word for word, are no longer than its summary would be. */
    public static boolean needsNone(Scope scope, Lines lines, Tree tree, int node) {
        int size = scope.state().tree(tree).size(node);
        return size <= MOST_VERBATIM && verbatim(scope, lines, tree, node).length() <= length(size);
    }

    /** Whether the parts are short enough to be the summary themselves. */
    public boolean fits() {
        return parts.stream().mapToInt(part -> part.length() + 1).sum() <= length;
    }

    private static String part(Scope scope, Lines lines, Tree tree, int child) {
        if (child >= 0 || needsNone(scope, lines, tree, child)) {
            return verbatim(scope, lines, tree, child);
        }
        return String.join(" ", Summary.of(scope, tree, child).sentences(scope.state(), lines));
    }

    private static String verbatim(Scope scope, Lines lines, Tree tree, int node) {
        SpaceView state = scope.state();
        StringJoiner text = new StringJoiner("\n");
        Leaves.all(state.tree(tree), node).intStream().filter(scope).forEach(leaf -> {
            String piece = state.text(leaf);
            if (!Limits.isBlank(piece)) {
                text.add(lines.of(state.catalog().of(leaf), piece));
            }
        });
        return text.toString();
    }

    /** Short parts stay whole, and the long ones share what is left. */
    private static List<String> cut(List<String> parts) {
        int[] lengths = parts.stream().mapToInt(String::length).sorted().toArray();
        int left = MOST_CHARACTERS - lengths.length;
        for (int i = 0; i < lengths.length; i++) {
            int share = left / (lengths.length - i);
            if (lengths[i] > share) {
                return parts.stream()
                        .map(part -> Sentences.pieces(part, share).get(0))
                        .toList();
            }
            left -= lengths[i];
        }
        return List.copyOf(parts);
    }
}
