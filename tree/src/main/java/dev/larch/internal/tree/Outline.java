package dev.larch.internal.tree;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * How a tree has arranged its leaves, as rows of numbers with nothing of a vector or a time in them. Another tree with
 * the same leaves can take it over, and then grows as the first would, although it never saw the leaves that the first
 * has lost. Journals hold these rows, so their layout is part of the stored format.
 *
 * <pre>
 * key 0       inner ids in use or free, free ids, then the tree's own numbers
 * key 1, 2, … the free ids in their order, 128 to a row
 * a node's id the tree's own numbers, then the children
 * </pre>
 *
 * <p>A node's row has its size and lineage, so it changes whenever anything under the node does. That is why finding
 * what has changed costs only as much as has.
 */
public interface Outline {
    int HEAD = 0;
    int IDS_PER_ROW = 128;

    /** Takes rows. */
    interface Sink {
        /** Returns whether the rows under this one are wanted too. */
        boolean offer(int key, int[] row);
    }

    /** Offers the rows, each node's before its children's. */
    void outline(Sink sink);

    /**
     * Arranges this tree's leaves as the rows say. A row that is missing is empty.
     *
     * @throws IllegalArgumentException with nothing changed, unless they are a tree over exactly these leaves
     */
    void arrange(IntFunction<int[]> rows);

    /** Offers the head, then the free ids, then the nodes from the root down. */
    static void offer(Sink sink, int[] head, IntArrayList free, int fields, IntFunction<int[]> nodeRows) {
        sink.offer(HEAD, head);
        for (int from = 0; from < free.size(); from += IDS_PER_ROW) {
            int[] ids = new int[Math.min(IDS_PER_ROW, free.size() - from)];
            free.getElements(from, ids, 0, ids.length);
            sink.offer(1 + from / IDS_PER_ROW, ids);
        }
        for (IntArrayList due = IntArrayList.of(Hierarchy.ROOT); !due.isEmpty(); ) {
            int node = due.popInt();
            int[] row = nodeRows.apply(node);
            if (sink.offer(node, row)) {
                Arrays.stream(row, fields, row.length)
                        .filter(child -> child < 0)
                        .forEach(due::add);
            }
        }
    }

    /** A node's row. */
    static int[] row(int[] children, int... fields) {
        int[] row = Arrays.copyOf(fields, fields.length + children.length);
        System.arraycopy(children, 0, row, fields.length, children.length);
        return row;
    }

    static int high(long number) {
        return (int) (number >>> Integer.SIZE);
    }

    /** The number whose high and low halves stand at an index. */
    static long join(int[] row, int index) {
        return (long) row[index] << Integer.SIZE | Integer.toUnsignedLong(row[index + 1]);
    }

    /** The free ids in their order. */
    static IntArrayList freeIds(IntFunction<int[]> rows) {
        IntArrayList free = new IntArrayList();
        for (int key = 1, count = rows.apply(HEAD)[1]; free.size() < count; key++) {
            require(rows.apply(key).length > 0);
            free.addElements(free.size(), rows.apply(key));
        }
        return free;
    }

    /** Returns the inner nodes, each before those under it, once it is sure that the rows fit a tree's leaves. */
    static IntArrayList topDown(IntFunction<int[]> rows, int headFields, int fields, Hierarchy tree) {
        require(rows.apply(HEAD).length == headFields);
        IntArrayList free = freeIds(rows);
        IntSet seen = new IntOpenHashSet(free);
        IntArrayList order = IntArrayList.of(Hierarchy.ROOT);
        require(seen.size() == free.size() && seen.add(Hierarchy.ROOT));
        for (int i = 0; i < order.size(); i++) {
            int[] row = rows.apply(order.getInt(i));
            require(row.length > fields || (i == 0 && row.length == fields));
            for (int child : Arrays.copyOfRange(row, fields, row.length)) {
                require(seen.add(child) && (child < 0 ? order.add(child) : tree.contains(child)));
            }
        }
        int ids = rows.apply(HEAD)[0];
        require(ids == order.size() + free.size() && seen.size() - ids == tree.size(Hierarchy.ROOT));
        require(seen.intStream().allMatch(id -> ~id < ids) && free.intStream().allMatch(id -> id < 0));
        return order;
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException("The outline is no tree over these leaves");
        }
    }
}
