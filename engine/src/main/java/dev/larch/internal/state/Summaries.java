package dev.larch.internal.state;

import dev.larch.Tree;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Claimed;
import dev.larch.internal.entry.Change.Summarized;
import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Out;
import dev.larch.internal.persistence.NodeStore;
import dev.larch.internal.state.SummaryTable.Stamp;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.TimeTree;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One tree's summaries: extracts, which are built in and derived, and prose, which a model wrote and is journalled. */
public final class Summaries {
    private final Tree name;
    private final Supplier<Hierarchy> tree;
    private final SummaryTable extracts;
    private final SummaryTable prose;
    private final Int2ObjectMap<Claimed> claims = new Int2ObjectOpenHashMap<>();

    Summaries(Tree name, NodeStore nodes, Supplier<Hierarchy> tree) {
        this.name = name;
        this.tree = tree;
        boolean topic = name == Tree.TOPIC;
        extracts = new SummaryTable(
                new StoredValues(nodes, topic ? StoredValues.Kind.TOPIC_EXTRACT : StoredValues.Kind.TIME_EXTRACT),
                tree);
        prose = new SummaryTable(
                new StoredValues(nodes, topic ? StoredValues.Kind.TOPIC_PROSE : StoredValues.Kind.TIME_PROSE), tree);
    }

    public SummaryTable extracts() {
        return extracts;
    }

    public SummaryTable prose() {
        return prose;
    }

    public String proseOf(int node) {
        return new In(prose.get(node)).text();
    }

    /** Whether a replica other than this one has promised a node's prose and still has time. */
    public boolean claimedByOther(int node, long replica, long now) {
        Claimed claim = claims.get(node);
        return claim != null && claim.replica() != replica && now < claim.until();
    }

    void claim(Claimed claim) {
        claims.put(claim.node(), claim);
    }

    /** Says whether the node is still the one that was summarized; after a repair or an upgrade, it may not be. */
    boolean add(Summarized summary) {
        claims.remove(summary.node());
        int node = nodeOf(summary);
        if (node == Hierarchy.NONE) {
            return false;
        }
        Stamp stamp = new Stamp(tree.get().lineage(node), summary.covered(), summary.size(), summary.until());
        if (!summary.text().isEmpty()) {
            prose.put(node, stamp, new Out().text(summary.text()).toBytes());
        }
        return node == summary.node();
    }

    /** Trees that were planted again number their nodes afresh, but their sessions and their root are the same. */
    private int nodeOf(Summarized summary) {
        Hierarchy nodes = tree.get();
        int node = summary.node();
        if (!nodes.contains(node) || nodes.fingerprint(node) != summary.at()) {
            return nodes instanceof TimeTree timeline ? timeline.sessionWith(summary.at()) : Hierarchy.NONE;
        }
        return name == Tree.TIME ? nodes.lowestEqual(node) : node;
    }

    /** Emits the prose that stands. Routing vectors are part of the tree's shape. */
    void checkpoint(Consumer<Change> journal) {
        for (var entry : prose.stamps().int2ObjectEntrySet()) {
            int node = entry.getIntKey();
            Stamp stamp = entry.getValue();
            if (prose.stands(node, stamp)) {
                long at = tree.get().fingerprint(node);
                journal.accept(new Summarized(
                        name, node, at, stamp.fingerprint(), stamp.size(), stamp.until(), proseOf(node), new float[0]));
            }
        }
    }

    List<Claimed> claims() {
        return List.copyOf(claims.values());
    }

    List<SummaryTable> tables() {
        return List.of(extracts, prose);
    }
}
