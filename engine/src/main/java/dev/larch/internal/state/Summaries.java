package dev.larch.internal.state;

import dev.larch.Tree;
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
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSets;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One tree's summaries: extracts, which are built in and derived, and prose, which a model wrote and is journalled. */
public final class Summaries {
    /** An invisible separator, which opens a summary that the memories do not bear out. */
    public static final String DOUBTED = "\\u2063";

    /** Each search for a summary's node looks at all nodes, so in a large tree they would take quadratic time. */
    private static final int MOST_LEAVES_SEARCHED = 4_096;

    private final Tree name;
    private final Supplier<Hierarchy> tree;
    private final SummaryTable extracts;
    private final SummaryTable prose;
    private final Int2ObjectMap<Claimed> claims = new Int2ObjectOpenHashMap<>();
    private final IntArrayList renewed = new IntArrayList();
    private final IntSet unextracted = new IntOpenHashSet(0);

    Summaries(Tree name, NodeStore nodes, Supplier<Hierarchy> tree) {
        this.name = name;
        this.tree = tree;
        boolean topic = name == Tree.TOPIC;
        extracts = new SummaryTable(
                new StoredValues(nodes, topic ? StoredValues.Kind.TOPIC_EXTRACT : StoredValues.Kind.TIME_EXTRACT),
                tree,
                false);
        prose = new SummaryTable(
                new StoredValues(nodes, topic ? StoredValues.Kind.TOPIC_PROSE : StoredValues.Kind.TIME_PROSE),
                tree,
                true);
    }

    public SummaryTable extracts() {
        return extracts;
    }

    /** Nodes without a fresh extract: among them, all whose parent has one. */
    public IntSet unextracted() {
        return IntSets.unmodifiable(unextracted);
    }

    void putExtract(int node, Stamp stamp, byte[] extract) {
        if (!extracts.stands(node, stamp)) {
            return;
        }
        extracts.put(node, stamp, extract);
        // A write may have come between the children's extracts and this one, or since this one was made.
        long lastServed = stamp.until() - 1;
        IntStream.concat(IntStream.of(node), Arrays.stream(tree.get().children(node)))
                .filter(inner -> inner < 0 && !extracts.fresh(inner, lastServed))
                .forEach(unextracted::add);
        if (extracts.fresh(node, lastServed)) {
            unextracted.remove(node);
        }
    }

    /** Hears from the tree, in the midst of a change, that a node's lineage has begun or ended. */
    void renewed(int node) {
        extracts.renewed(node);
        prose.renewed(node);
        unextracted.add(node);
        renewed.add(node);
    }

    /** Hears that another tree is taking this one's place. */
    void replanted() {
        IntSet known = new IntOpenHashSet(unextracted);
        IntStream.concat(extracts.stamps().nodes(), prose.stamps().nodes()).forEach(known::add);
        known.forEach((int node) -> renewed(node));
    }

    /** One line for each node that the tree should have reported, and has not. */
    List<String> check() {
        Hierarchy nodes = tree.get();
        List<String> faults = new ArrayList<>();
        IntStream.concat(extracts.fallenUnnoticed(), prose.fallenUnnoticed())
                .forEach(node ->
                        faults.add("the fallen summary of " + name + " node " + node + " would not be dropped"));
        Arrays.stream(nodes.innerNodes())
                .filter(node -> node != Hierarchy.ROOT && !unextracted.contains(node))
                .filter(node ->
                        !extracts.fresh(node, Long.MIN_VALUE) && extracts.fresh(nodes.parent(node), Long.MIN_VALUE))
                .forEach(node -> faults.add("the stale summary of " + name + " node " + node + " would not be found"));
        return faults;
    }

    /** Once a memory was forgotten or retired, no fallen summary may stay, since it may quote that. */
    void settle(boolean retracted) {
        renewed.intStream().filter(node -> !tree.get().contains(node)).forEach(unextracted::remove);
        renewed.clear();
        renewed.trim();
        if (retracted) {
            extracts.dropFallen();
            prose.dropFallen();
        }
    }

    public SummaryTable prose() {
        return prose;
    }

    /** As it is journalled, with {@link #DOUBTED} before it if it has that. */
    public String proseOf(int node) {
        return new In(prose.get(node)).text();
    }

    /** Whether a node's prose may be shown in the tree, but not put into a prompt unasked. */
    public boolean isDoubted(int node, long now) {
        return prose.servable(node, now) != null && proseOf(node).startsWith(DOUBTED);
    }

    /** Whether a replica other than this one has promised a node's prose and still has time. */
    public boolean claimedByOther(int node, long replica, long now) {
        Claimed claim = claims.get(node);
        return claim != null && claim.replica() != replica && now < claim.until();
    }

    void claim(Claimed claim) {
        claims.put(claim.node(), claim);
    }

    /** Returns the node that takes a summary. After a repair or an upgrade, that may be another one or none. */
    int add(Summarized summary) {
        claims.remove(summary.node());
        int node = nodeOf(summary);
        if (node != Hierarchy.NONE && !summary.text().isEmpty()) {
            put(
                    node,
                    new Stamp(tree.get().lineage(node), summary.covered(), summary.size(), summary.until()),
                    summary.text());
        }
        return node;
    }

    void put(int node, Stamp stamp, String text) {
        prose.put(node, stamp, new Out().text(text).toBytes());
    }

    /** After the tree has taken over an outline, a lineage alone no longer shows what a summary covers. */
    void rearranged() {
        prose.keep(node -> false);
        extracts.keep(node -> extracts.fresh(node, Long.MIN_VALUE));
        unextracted.clear();
        Arrays.stream(tree.get().innerNodes())
                .filter(node -> !extracts.fresh(node, Long.MIN_VALUE))
                .forEach(unextracted::add);
    }

    /** Trees that were planted again number their nodes afresh, but their sessions, their root and some others are the same. */
    private int nodeOf(Summarized summary) {
        Hierarchy nodes = tree.get();
        int node = summary.node();
        if (!nodes.contains(node) || nodes.fingerprint(node) != summary.at()) {
            int session = nodes instanceof TimeTree timeline ? timeline.sessionWith(summary.at()) : Hierarchy.NONE;
            return session != Hierarchy.NONE ? session : nodeWith(summary.at());
        }
        return name == Tree.TIME ? nodes.lowestEqual(node) : node;
    }

    private int nodeWith(long fingerprint) {
        Hierarchy nodes = tree.get();
        return nodes.size(Hierarchy.ROOT) > MOST_LEAVES_SEARCHED
                ? Hierarchy.NONE
                : Arrays.stream(nodes.innerNodes())
                        .filter(node -> nodes.fingerprint(node) == fingerprint)
                        .map(nodes::lowestEqual)
                        .findFirst()
                        .orElse(Hierarchy.NONE);
    }

    /** The nodes whose prose stands. */
    IntStream withProse() {
        return prose.stamps()
                .nodes()
                .filter(node -> prose.stands(node, prose.stamps().get(node)))
                .sorted();
    }

    /** A node's prose. Routing vectors are part of the tree's shape. */
    Summarized asChange(int node) {
        Stamp stamp = prose.stamps().get(node);
        long at = tree.get().fingerprint(node);
        return new Summarized(
                name, node, at, stamp.fingerprint(), stamp.size(), stamp.until(), proseOf(node), new float[0]);
    }

    List<Claimed> claims() {
        return List.copyOf(claims.values());
    }

    /** The stamps and what is due; the summaries themselves are in the node store. */
    void writeTo(DataOutputStream out) throws IOException {
        Pages.writeBlock(out, extracts.stampsAsBytes());
        Pages.writeBlock(out, prose.stampsAsBytes());
        out.writeInt(unextracted.size());
        // Sorted, because filling one open hash table in the order of another takes quadratic time.
        for (int node : unextracted.intStream().sorted().toArray()) {
            out.writeInt(node);
        }
    }

    void readFrom(DataInputStream in) throws IOException {
        extracts.readStamps(new In(Pages.readBlock(in)));
        prose.readStamps(new In(Pages.readBlock(in)));
        for (int left = in.readInt(); left > 0; left--) {
            unextracted.add(in.readInt());
        }
    }
}
