package dev.larch.internal.state;

import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Out;
import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMaps;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.function.Supplier;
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

    private final Int2ObjectMap<Stamp> stamps = new Int2ObjectOpenHashMap<>();
    private final StoredValues values;
    private final Supplier<Hierarchy> tree;

    SummaryTable(StoredValues values, Supplier<Hierarchy> tree) {
        this.values = values;
        this.tree = tree;
    }

    /** Stores a summary, unless its node has lost a leaf since the stamp was taken. */
    void put(int node, Stamp stamp, byte[] summary) {
        if (stands(node, stamp)) {
            values.put(node, summary);
            stamps.put(node, stamp);
        }
    }

    public boolean stands(int node, Stamp stamp) {
        return tree.get().contains(node) && tree.get().lineage(node) == stamp.lineage();
    }

    /** The stamp of a node's summary, if that may be served at this time. */
    public @Nullable Stamp servable(int node, long now) {
        Stamp stamp = stamps.get(node);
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
    public Int2ObjectMap<Stamp> stamps() {
        return Int2ObjectMaps.unmodifiable(stamps);
    }

    void dropFallen() {
        for (var entries = Int2ObjectMaps.fastIterator(stamps); entries.hasNext(); ) {
            var entry = entries.next();
            if (!stands(entry.getIntKey(), entry.getValue())) {
                values.remove(entry.getIntKey());
                entries.remove();
            }
        }
    }

    byte[] stampsAsBytes() {
        Out out = new Out().count(stamps.size());
        for (var entry : stamps.int2ObjectEntrySet()) {
            Stamp stamp = entry.getValue();
            out.count(~entry.getIntKey()).int64(stamp.lineage()).int64(stamp.fingerprint());
            out.count(stamp.size()).int64(stamp.until());
        }
        return out.toBytes();
    }

    void readStamps(In in) {
        for (int left = in.count(); left > 0; left--) {
            stamps.put(~in.count(), new Stamp(in.int64(), in.int64(), in.count(), in.int64()));
        }
    }
}
