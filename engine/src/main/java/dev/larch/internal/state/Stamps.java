package dev.larch.internal.state;

import dev.larch.internal.state.SummaryTable.Stamp;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stamps by their inner nodes, in arrays, since nearly every node has one. */
public final class Stamps {
    private static final int LONGS = 3;

    /** One more than each stamp's size, or 0 where there is none. */
    private final IntArrayList sizes = new IntArrayList();

    private final LongArrayList longs = new LongArrayList();

    boolean has(int node) {
        return node < 0 && ~node < sizes.size() && sizes.getInt(~node) > 0;
    }

    public @Nullable Stamp find(int node) {
        return has(node) ? get(node) : null;
    }

    /** The stamp of a node that is known to have one. */
    public Stamp get(int node) {
        int at = LONGS * ~node;
        return new Stamp(longs.getLong(at), longs.getLong(at + 1), sizes.getInt(~node) - 1, longs.getLong(at + 2));
    }

    /** The nodes that have one, rising. */
    IntStream nodes() {
        return IntStream.range(-sizes.size(), 0).filter(this::has);
    }

    void put(int node, Stamp stamp) {
        if (~node >= sizes.size()) {
            int room = ~node + 1 + sizes.size() / 8;
            sizes.size(room);
            longs.size(LONGS * room);
        }
        sizes.set(~node, stamp.size() + 1);
        longs.setElements(LONGS * ~node, new long[] {stamp.lineage(), stamp.fingerprint(), stamp.until()});
    }

    void remove(int node) {
        sizes.set(~node, 0);
    }
}
