package dev.larch.internal.background;

import dev.larch.Tree;
import dev.larch.internal.entry.Change.Summarized;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.Spaces;
import dev.larch.internal.state.SummaryTable.Stamp;
import dev.larch.internal.summary.Brief;
import dev.larch.internal.summary.Lines;
import dev.larch.internal.summary.Staleness;

/** A node as it was when its summary was asked for. */
record Commission(long birth, Tree tree, int node, Stamp stamp, Brief brief) {
    static Commission of(Scope scope, Lines lines, Tree tree, int node) {
        return new Commission(
                scope.state().settings().birth(),
                tree,
                node,
                Staleness.stamp(scope, tree, node),
                Brief.of(scope, lines, tree, node));
    }

    /** Journals the summary, unless a memory that it covers was forgotten or retired while it was written. */
    void deliver(Spaces spaces, String space, String text, float[] route) {
        spaces.write(
                space,
                (state, changes) -> state.created()
                        && state.settings().birth() == birth
                        && state.summaries(tree).prose().stands(node, stamp)
                        && changes.add(new Summarized(
                                tree,
                                node,
                                state.tree(tree).fingerprint(node),
                                stamp.fingerprint(),
                                stamp.size(),
                                stamp.until(),
                                text,
                                route)));
    }
}
