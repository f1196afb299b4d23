package dev.larch.internal.summary;

import dev.larch.Tree;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.Summaries;
import dev.larch.internal.state.SummaryTable;
import dev.larch.internal.state.SummaryTable.Stamp;
import dev.larch.internal.state.Version;
import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Tells from the state which summaries are out of date, so that a restart loses no work. */
public final class Staleness {
    private Staleness() {}

    /**
     * The inner nodes without a fresh extract, each after those under it.
     *
     * @param everywhere whether to look under fresh nodes too, where only a regrouping leaves work
     */
    public static IntList extracts(Scope scope, Tree name, boolean everywhere) {
        Hierarchy tree = scope.state().tree(name);
        Summaries summaries = scope.state().summaries(name);
        IntSet aboveWork = new IntOpenHashSet();
        if (everywhere) {
            summaries.unextracted().forEach((int node) -> {
                int above = tree.parent(node);
                while (above != Hierarchy.NONE && aboveWork.add(above)) {
                    above = tree.parent(above);
                }
            });
        }
        return nodes(scope, tree, summaries.extracts(), aboveWork::contains);
    }

    /** The same for a model's summaries. Many nodes never get one, so with {@code everywhere} it looks at all. */
    public static IntList prose(Scope scope, Tree name, boolean everywhere) {
        return nodes(
                scope, scope.state().tree(name), scope.state().summaries(name).prose(), node -> everywhere);
    }

    private static IntList nodes(Scope scope, Hierarchy tree, SummaryTable table, IntPredicate openedIfFresh) {
        IntArrayList stale = new IntArrayList();
        IntArrayList pending = tree.size(Hierarchy.ROOT) == 0 ? new IntArrayList() : IntArrayList.of(Hierarchy.ROOT);
        while (!pending.isEmpty()) {
            int node = pending.popInt();
            boolean fresh = table.fresh(node, scope.now());
            if (!fresh) {
                stale.add(node);
            }
            if (!fresh || openedIfFresh.test(node)) {
                Arrays.stream(tree.children(node)).filter(child -> child < 0).forEach(pending::push);
            }
        }
        return IntArrayList.wrap(IntArrays.reverse(stale.toIntArray()));
    }

    /** The stamp for a summary of a node as it is now. */
    public static Stamp stamp(Scope scope, Tree name, int node) {
        Hierarchy tree = scope.state().tree(name);
        long until = scope.state().catalog().anyExpiry() ? firstExpiry(scope, name, node) : Version.NEVER;
        return new Stamp(tree.lineage(node), tree.fingerprint(node), tree.size(node), until);
    }

    /** A fresh extract knows it for its own leaves. */
    private static long firstExpiry(Scope scope, Tree name, int top) {
        SummaryTable extracts = scope.state().summaries(name).extracts();
        long first = Version.NEVER;
        for (IntArrayList pending = IntArrayList.of(top); !pending.isEmpty(); ) {
            int node = pending.popInt();
            if (node >= 0) {
                first = scope.test(node)
                        ? Math.min(first, scope.state().catalog().of(node).expires)
                        : first;
            } else if (extracts.fresh(node, scope.now())) {
                first = Math.min(first, extracts.stamps().get(node).until());
            } else {
                pending.addElements(pending.size(), scope.state().tree(name).children(node));
            }
        }
        return first;
    }
}
