package dev.larch.internal.derive;

import dev.larch.Tree;
import dev.larch.internal.entry.Change.Summarized;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.Spaces;
import dev.larch.internal.state.SummaryTable.Stamp;
import dev.larch.internal.summary.Lines;
import dev.larch.internal.summary.Staleness;
import dev.larch.internal.summary.SummaryRequest;

/** A node as it was when its summary was asked for. */
record PendingSummary(long birth, Tree tree, int node, Stamp stamp, SummaryRequest request) {
    static PendingSummary of(Scope scope, Lines lines, Tree tree, int node) {
        long birth = scope.state().settings().birth();
        Stamp stamp = Staleness.stamp(scope, tree, node);
        return new PendingSummary(birth, tree, node, stamp, SummaryRequest.of(scope, lines, tree, node));
    }

    /** Journals the summary, unless a memory that it covers was forgotten or retired while it was written. */
    void deliver(Spaces spaces, String space, String text, float[] route) {
        spaces.write(space, (state, changes) -> {
            boolean sameSpace = state.created() && state.settings().birth() == birth;
            if (!sameSpace || !state.summaries(tree).prose().stands(node, stamp)) {
                return false;
            }
            long at = state.tree(tree).fingerprint(node);
            return changes.add(
                    new Summarized(tree, node, at, stamp.fingerprint(), stamp.size(), stamp.until(), text, route));
        });
    }
}
