package dev.larch.internal.tree.time;

import static dev.larch.internal.tree.Hierarchy.NONE;

import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** The time tree's nodes and their bytes. */
final class TimeNodes {
    /** An inner node. A free one has no parent and is not the root. */
    static final class Inner {
        final IntArrayList children = new IntArrayList(2);
        int parent = NONE;
        /** The levels between this node and its tier's items, which are years, sessions or leaves. */
        int height;

        TimeLevel level = TimeLevel.GROUP;
        /** A session's key or a period's number. */
        int key;

        int size;
        long fingerprint;
        long lineage;

        /** The latest time under it. Sessions overlap, so that need not be its last leaf's. It is not saved. */
        long end = Long.MIN_VALUE;
    }

    private final List<Inner> inner = new ArrayList<>();
    final IntArrayList free = new IntArrayList();
    private final IntArrayList leafParents = new IntArrayList();
    private final LongArrayList leafTimes = new LongArrayList();
    long stamps;

    /** Hears of each inner node whose lineage begins or ends. */
    IntConsumer onRenewal = node -> {};

    Inner get(int node) {
        return inner.get(~node);
    }

    int innerLimit() {
        return inner.size();
    }

    int create(TimeLevel level, int key) {
        int node = create(0);
        get(node).level = level;
        get(node).key = key;
        return node;
    }

    int create(int height) {
        Inner node = new Inner();
        node.height = height;
        if (free.isEmpty()) {
            free.add(~inner.size());
            inner.add(node);
        }
        int id = free.popInt();
        inner.set(~id, node);
        renew(id);
        return id;
    }

    void release(int node) {
        inner.set(~node, new Inner());
        free.add(node);
        onRenewal.accept(node);
    }

    /** Makes every inner node blank. The leaves keep their times. */
    void reset(int innerLimit, IntArrayList freeIds, long lastStamp) {
        inner.clear();
        while (inner.size() < innerLimit) {
            inner.add(new Inner());
        }
        free.clear();
        free.addAll(freeIds);
        stamps = lastStamp;
    }

    void renew(int node) {
        get(node).lineage = ++stamps;
        onRenewal.accept(node);
    }

    int parent(int node) {
        if (node >= 0) {
            return node < leafParents.size() ? leafParents.getInt(node) : NONE;
        }
        return ~node < inner.size() ? get(node).parent : NONE;
    }

    void setParent(int node, int parent) {
        if (node >= 0) {
            leafParents.set(node, parent);
        } else {
            get(node).parent = parent;
        }
    }

    long time(int leaf) {
        return leafTimes.getLong(leaf);
    }

    void setTime(int leaf, long time) {
        while (leafTimes.size() <= leaf) {
            leafTimes.add(0);
            leafParents.add(NONE);
        }
        leafTimes.set(leaf, time);
    }

    int size(int node) {
        return node >= 0 ? 1 : get(node).size;
    }

    long fingerprint(int node) {
        return node >= 0 ? Hierarchy.leafPrint(node) : get(node).fingerprint;
    }

    long end(int node) {
        return node >= 0 ? time(node) : get(node).end;
    }

    void measureEnd(Inner node) {
        node.end = Long.MIN_VALUE;
        for (int i = 0; i < node.children.size(); i++) {
            node.end = Math.max(node.end, end(node.children.getInt(i)));
        }
    }

    int firstLeaf(int node) {
        while (node < 0) {
            node = get(node).children.getInt(0);
        }
        return node;
    }

    int lastLeaf(int node) {
        while (node < 0) {
            node = get(node).children.topInt();
        }
        return node;
    }

    /** Whether one node starts before another: by time, then by arrival. */
    boolean before(int a, int b) {
        int x = firstLeaf(a);
        int y = firstLeaf(b);
        return time(x) != time(y) ? time(x) < time(y) : x < y;
    }

    /**
     * <pre>
     * long stamps, int nodes
     * per node: int height, byte level, int key, int size, long fingerprint, long lineage, byte children,
     *           per child: int id, and long time if it is a leaf
     * int free ids, int per free id
     * </pre>
     *
     * Format 1 has no level, and a key only where the node is a session.
     */
    @SuppressWarnings("EnumOrdinal") // The tree's format number covers the order of the levels.
    void writeTo(DataOutput out) throws IOException {
        out.writeLong(stamps);
        out.writeInt(inner.size());
        for (Inner node : inner) {
            out.writeInt(node.height);
            out.writeByte(node.level.ordinal());
            out.writeInt(node.key);
            out.writeInt(node.size);
            out.writeLong(node.fingerprint);
            out.writeLong(node.lineage);
            out.writeByte(node.children.size());
            for (int child : node.children) {
                out.writeInt(child);
                if (child >= 0) {
                    out.writeLong(time(child));
                }
            }
        }
        out.writeInt(free.size());
        for (int id : free) {
            out.writeInt(id);
        }
    }

    @SuppressWarnings("EnumOrdinal")
    static TimeNodes readFrom(DataInput in, boolean hasLevels) throws IOException {
        TimeNodes nodes = new TimeNodes();
        nodes.stamps = in.readLong();
        for (int count = in.readInt(); count > 0; count--) {
            Inner node = new Inner();
            node.height = in.readInt();
            node.level = hasLevels ? TimeLevel.values()[in.readUnsignedByte()] : TimeLevel.GROUP;
            node.key = in.readInt();
            if (!hasLevels && node.key != NONE) {
                node.level = TimeLevel.SESSION;
            }
            node.size = in.readInt();
            node.fingerprint = in.readLong();
            node.lineage = in.readLong();
            for (int children = in.readUnsignedByte(); children > 0; children--) {
                int child = in.readInt();
                node.children.add(child);
                if (child >= 0) {
                    nodes.setTime(child, in.readLong());
                }
            }
            nodes.inner.add(node);
        }
        for (int index = 0; index < nodes.inner.size(); index++) {
            for (int child : nodes.inner.get(index).children) {
                nodes.setParent(child, ~index);
            }
        }
        for (int count = in.readInt(); count > 0; count--) {
            nodes.free.add(in.readInt());
        }
        return nodes;
    }
}
