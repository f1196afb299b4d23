package dev.larch.internal.summary;

import dev.larch.Tree;
import dev.larch.internal.state.Catalog;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.Summaries;
import dev.larch.internal.state.SummaryTable;
import dev.larch.internal.state.SummaryTable.Stamp;
import dev.larch.internal.state.Version;
import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.function.Function;

/** Tells from the state which summaries are out of date, so that no list of them has to survive a restart. */
public final class Staleness {
    private Staleness() {}

    /**
     * The inner nodes without a fresh summary in a table, each after those under it.
     *
     * @param everywhere whether to look under fresh nodes too, where only a regrouping leaves work
     */
    public static IntList nodes(Scope scope, Tree name, Function<Summaries, SummaryTable> kind, boolean everywhere) {
        Hierarchy tree = scope.state().tree(name);
        IntArrayList stale = new IntArrayList();
        IntArrayList pending = tree.size(Hierarchy.ROOT) == 0 ? new IntArrayList() : IntArrayList.of(Hierarchy.ROOT);
        while (!pending.isEmpty()) {
            int node = pending.popInt();
            boolean fresh = kind.apply(scope.state().summaries(name)).fresh(node, scope.now());
            if (!fresh) {
                stale.add(node);
            }
            if (!fresh || everywhere) {
                Arrays.stream(tree.children(node)).filter(child -> child < 0).forEach(pending::push);
            }
        }
        return IntArrayList.wrap(IntArrays.reverse(stale.toIntArray()));
    }

    /** The stamp for a summary of a node as it is now. */
    public static Stamp stamp(Scope scope, Tree name, int node) {
        Hierarchy tree = scope.state().tree(name);
        Catalog catalog = scope.state().catalog();
        long until = Version.NEVER;
        if (catalog.anyExpiry()) {
            until = Leaves.all(tree, node)
                    .intStream()
                    .filter(scope)
                    .mapToLong(leaf -> catalog.of(leaf).expires)
                    .min()
                    .orElse(until);
        }
        return new Stamp(tree.lineage(node), tree.fingerprint(node), tree.size(node), until);
    }
}
