package dev.larch.internal.state;

import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Out;
import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One sort of summary for one tree's inner nodes, each with a stamp of what it covers.
 *
 * <p>A summary stands while its node has only gained leaves. One that has fallen is kept until the next memory is
 * forgotten or retired, so it covers nothing that was, and a node with the same leaves may take it over.
 */
public final class SummaryTable {
    /** A node as it was summarized. {@code until} is when the first memory that was covered expires. */
    public record Stamp(long lineage, long fingerprint, int size, long until) {}

    private final Stamps stamps = new Stamps();

    /** The nodes whose summaries have fallen since the last were dropped. Some may have a new one by now. */
    private IntSet fallen = new IntOpenHashSet(0);

    /** A node for each fingerprint that a summary covers, if summaries are dear enough to be taken over. */
    private final @Nullable Long2IntMap byLeaves;

    private final StoredValues values;
    private final Supplier<Hierarchy> tree;

    SummaryTable(StoredValues values, Supplier<Hierarchy> tree, boolean reused) {
        byLeaves = reused ? new Long2IntOpenHashMap(0) : null;
        this.values = values;
        this.tree = tree;
    }

    /** Stores a summary, unless its node has lost a leaf since the stamp was taken. */
    void put(int node, Stamp stamp, byte[] summary) {
        if (stands(node, stamp)) {
            values.put(node, summary);
            stamp(node, stamp);
        }
    }

    private void stamp(int node, Stamp stamp) {
        unstamp(node);
        stamps.put(node, stamp);
        if (byLeaves != null) {
            byLeaves.put(stamp.fingerprint(), node);
        }
    }

    private void unstamp(int node) {
        if (stamps.has(node)) {
            if (byLeaves != null) {
                byLeaves.remove(stamps.get(node).fingerprint(), node);
            }
            stamps.remove(node);
        }
    }

    /** A node whose summary covers exactly the leaves of a fingerprint, or {@link Hierarchy#NONE}. */
    public int covering(long fingerprint) {
        return byLeaves == null ? Hierarchy.NONE : byLeaves.getOrDefault(fingerprint, Hierarchy.NONE);
    }

    public boolean stands(int node, Stamp stamp) {
        return tree.get().contains(node) && tree.get().lineage(node) == stamp.lineage();
    }

    /** The stamp of a node's summary, if that may be served at this time. */
    public @Nullable Stamp servable(int node, long now) {
        Stamp stamp = stamps.find(node);
        return stamp != null && stands(node, stamp) && now < stamp.until() ? stamp : null;
    }

    /** Whether a node's summary may be served and covers all of its leaves. */
    public boolean fresh(int node, long now) {
        Stamp stamp = servable(node, now);
        return stamp != null && stamp.fingerprint() == tree.get().fingerprint(node);
    }

    public byte[] get(int node) {
        return values.get(node);
    }

    /** Every summary's stamp by its node, standing or fallen. */
    public Stamps stamps() {
        return stamps;
    }

    /** Drops every summary but those of some nodes. */
    void keep(IntPredicate wanted) {
        for (int node : stamps.nodes().toArray()) {
            if (!wanted.test(node)) {
                values.remove(node);
                unstamp(node);
                fallen.remove(node);
            }
        }
    }

    /** Notes that a node's lineage has changed. */
    void renewed(int node) {
        if (stamps.has(node)) {
            fallen.add(node);
        }
    }

    IntStream fallenUnnoticed() {
        return stamps.nodes().filter(node -> !stands(node, stamps.get(node)) && !fallen.contains(node));
    }

    void dropFallen() {
        fallen.forEach((int node) -> {
            if (!stands(node, stamps.get(node))) {
                values.remove(node);
                unstamp(node);
            }
        });
        fallen = new IntOpenHashSet(0);
    }

    byte[] stampsAsBytes() {
        int[] nodes = stamps.nodes().toArray();
        Out out = new Out().count(nodes.length);
        for (int node : nodes) {
            Stamp stamp = stamps.get(node);
            out.count(~node).int64(stamp.lineage()).int64(stamp.fingerprint());
            out.count(stamp.size()).int64(stamp.until()).flag(fallen.contains(node));
        }
        return out.toBytes();
    }

    void readStamps(In in) {
        for (int left = in.count(); left > 0; left--) {
            int node = ~in.count();
            stamp(node, new Stamp(in.int64(), in.int64(), in.count(), in.int64()));
            if (in.flag()) {
                fallen.add(node);
            }
        }
    }
}
