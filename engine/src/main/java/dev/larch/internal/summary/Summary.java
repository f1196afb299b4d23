package dev.larch.internal.summary;

import dev.larch.Tree;
import dev.larch.internal.entry.Units;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Summaries;
import dev.larch.internal.text.Sentences;
import dev.larch.internal.tree.Hierarchy;
import java.util.List;
import java.util.Optional;

/**
 * What may be served for an inner node in a scope.
 *
 * @param prose what a model wrote, or the empty string if the extract stands in
 */
public record Summary(Extract extract, String prose, boolean stale) {
    public static Summary of(Scope scope, Tree tree, int node) {
        Hierarchy hierarchy = scope.state().tree(tree);
        if (hierarchy.hasOnlyInnerChild(node)) {
            return of(scope, tree, hierarchy.children(node)[0]);
        }
        if (scope.past() || (scope.narrowed() && leavesOut(scope, hierarchy, node))) {
            return new Summary(Extractor.of(scope, tree, node), "", false);
        }
        Summaries stored = scope.state().summaries(tree);
        Optional<Extract> kept = Extract.stored(scope, tree, node);
        Extract extract = kept.orElseGet(() -> Extractor.of(scope, tree, node));
        if (stored.prose().servable(node, scope.now()) != null) {
            return new Summary(
                    extract,
                    stored.proseOf(node).replace(Summaries.DOUBTED, ""),
                    !stored.prose().fresh(node, scope.now()));
        }
        return new Summary(extract, "", kept.isPresent() && !stored.extracts().fresh(node, scope.now()));
    }

    /** Whether the scope leaves out a leaf that a stored summary may cover. */
    private static boolean leavesOut(Scope scope, Hierarchy hierarchy, int node) {
        Scope current = Scope.current(scope.state(), Units.instant(scope.now()));
        return !Leaves.first(hierarchy, node, 1, leaf -> current.test(leaf) && !scope.test(leaf))
                .isEmpty();
    }

    /** The prose, or one dated line for each quote. */
    public String text(SpaceView state, Lines lines) {
        return prose.isEmpty() ? String.join("\n", sentences(state, lines)) : prose;
    }

    /** The sentences for a prompt, where each quote has its date. */
    public List<String> sentences(SpaceView state, Lines lines) {
        if (!prose.isEmpty()) {
            return Sentences.of(prose).stream()
                    .map(span -> Lines.oneLine(span.of(prose)))
                    .toList();
        }
        return extract.quotes().stream()
                .map(quote -> lines.of(state.catalog().of(quote.leaf()), quote.sentence()))
                .toList();
    }
}
