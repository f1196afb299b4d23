package dev.larch.internal.state;

import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Out;
import dev.larch.internal.entry.TreeOutline;
import dev.larch.internal.entry.TreeOutline.Placed;
import dev.larch.internal.entry.TreeOutline.Row;
import dev.larch.internal.tree.Outline;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** What a journal's outlines say of one tree. Each has only what changed, and the node store keeps them all. */
final class Outlines {
    private static final int[] NO_ROW = {};

    private final StoredValues values;

    /** A hash of each row as the journal has it. It is filled when first needed, so that opening does not pay. */
    private final LongArrayList nodeHashes = new LongArrayList();

    private final Int2LongMap otherHashes = new Int2LongOpenHashMap(0);
    private int count;
    private int hashed;

    Outlines(StoredValues values) {
        this.values = values;
    }

    void add(TreeOutline outline) {
        values.put(count++, outline.writeTo(new Out()).toBytes());
    }

    /** The rows in which a tree differs from what the journal has. */
    List<Row> changes(Outline tree) {
        hashAll();
        List<Row> rows = new ArrayList<>();
        tree.outline((key, row) -> !isKnown(key, row) && rows.add(new Row(key, row)));
        return rows;
    }

    /** Every row of a tree, for a journal that has no outline yet. */
    static List<Row> whole(Outline tree) {
        List<Row> rows = new ArrayList<>();
        tree.outline((key, row) -> rows.add(new Row(key, row)));
        return rows;
    }

    /** Whether a tree agrees with the journal in and around the rows of the last outline. */
    boolean agrees(Outline tree, TreeOutline last) {
        hashAll();
        IntSet changed =
                new IntOpenHashSet(last.rows().stream().mapToInt(Row::key).toArray());
        boolean[] agrees = {true};
        tree.outline((key, row) -> {
            agrees[0] &= isKnown(key, row);
            return changed.contains(key);
        });
        return agrees[0];
    }

    /** Arranges a tree as the journal says, and returns where summaries were last placed. */
    Collection<Placed> arrange(Outline tree) {
        Int2ObjectMap<int[]> rows = new Int2ObjectOpenHashMap<>();
        Int2ObjectMap<Placed> summaries = new Int2ObjectOpenHashMap<>();
        forEachFrom(0, outline -> {
            outline.rows().forEach(row -> rows.put(row.key(), row.numbers()));
            outline.summaries().forEach(placed -> summaries.put(placed.node(), placed));
        });
        tree.arrange(key -> rows.getOrDefault(key, NO_ROW));
        return summaries.values();
    }

    private boolean isKnown(int key, int[] row) {
        return hash(row) == (key < 0 && ~key < nodeHashes.size() ? nodeHashes.getLong(~key) : otherHashes.get(key));
    }

    private void hashAll() {
        forEachFrom(hashed, outline -> {
            // Each new node has a row or is free, which keeps a garbled id from taking the heap.
            long most = nodeHashes.size()
                    + (long) Outline.IDS_PER_ROW * outline.rows().size();
            for (Row row : outline.rows()) {
                if (row.key() >= 0) {
                    otherHashes.put(row.key(), hash(row.numbers()));
                } else if (~row.key() < most) {
                    while (nodeHashes.size() <= ~row.key()) {
                        nodeHashes.add(0);
                    }
                    nodeHashes.set(~row.key(), hash(row.numbers()));
                }
            }
        });
        hashed = count;
    }

    private void forEachFrom(int first, Consumer<TreeOutline> action) {
        for (int number = first; number < count; number++) {
            action.accept(TreeOutline.read(new In(values.get(number))));
        }
    }

    private static long hash(int[] row) {
        long hash = row.length + 1L;
        for (int number : row) {
            hash = HashCommon.murmurHash3(hash) + number;
        }
        return HashCommon.murmurHash3(hash);
    }

    void writeTo(Out out) {
        out.count(count);
    }

    void read(In in) {
        count = in.count();
    }
}
