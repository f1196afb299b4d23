package dev.larch.internal.tree.topic;

import static dev.larch.internal.tree.Outline.high;
import static dev.larch.internal.tree.vector.Kernels.BEST;

import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.Outline;
import dev.larch.internal.tree.vector.Codes;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Collections;
import java.util.function.IntFunction;

/**
 * A balanced topic tree's outline. It leaves the links out, so <b>no link may ever decide where a leaf goes</b>.
 *
 * <pre>
 * head  inner ids, free ids, last leaf, last small talk, last lineage (high, low)
 * node  lineage (high, low), size, pending, until regroup, children
 * </pre>
 */
record TopicOutline(Shape shape, Hierarchy tree) implements Outline {
    private static final int HEAD_FIELDS = 6;
    private static final int FIELDS = 5;

    @Override
    public void outline(Sink sink) {
        int[] head = {
            shape.nodes.size(),
            shape.freeIds.size(),
            shape.lastLeaf,
            shape.lastSmallTalk,
            high(shape.lastLineage),
            (int) shape.lastLineage
        };
        Outline.offer(sink, head, shape.freeIds, FIELDS, id -> {
            InnerNode node = shape.node(id);
            long lineage = node.lineage;
            return Outline.row(
                    node.copyOfChildren(), high(lineage), (int) lineage, node.size, node.pending, node.untilRegroup);
        });
    }

    @Override
    public void arrange(IntFunction<int[]> rows) {
        IntArrayList order = Outline.topDown(rows, HEAD_FIELDS, FIELDS, tree);
        int[] head = rows.apply(HEAD);
        shape.nodes.clear();
        shape.nodes.addAll(Collections.nCopies(head[0], null));
        shape.freeIds.clear();
        shape.freeIds.addAll(Outline.freeIds(rows));
        shape.lastLeaf = head[2];
        shape.lastSmallTalk = head[3];
        shape.lastLineage = Outline.join(head, 4);
        for (int i = order.size() - 1; i >= 0; i--) {
            make(order.getInt(i), rows.apply(order.getInt(i)));
        }
        Int2ObjectMap<IntList> pending = pendingLeaves();
        for (int i = order.size() - 1; i >= 0; i--) {
            encode(shape.node(order.getInt(i)), pending.getOrDefault(order.getInt(i), IntList.of()));
        }
    }

    private void make(int id, int[] row) {
        InnerNode node = new InnerNode(id, Codes.blank(shape.dimensions));
        shape.nodes.set(~id, node);
        node.lineage = Outline.join(row, 0);
        node.pending = row[3];
        node.untilRegroup = row[4];
        node.children = new int[row.length - FIELDS];
        for (int i = FIELDS; i < row.length; i++) {
            int child = row[i];
            shape.adopt(node, child);
            node.size += shape.size(child);
            node.fingerprint += tree.fingerprint(child);
            node.mass += child >= 0 ? Shape.length(shape.code(child)) : shape.node(child).mass;
        }
        shape.measureHeight(node);
    }

    /** The leaves that a centroid lacks are those that came last, since a removal brings it up to date. */
    private Int2ObjectMap<IntList> pendingLeaves() {
        IntArrayList leaves = new IntArrayList();
        for (int leaf = shape.leaves.next(0); leaf >= 0; leaf = shape.leaves.next(leaf + 1)) {
            leaves.add(leaf);
        }
        Int2ObjectMap<IntList> pending = new Int2ObjectOpenHashMap<>();
        while (!leaves.isEmpty()) {
            int leaf = leaves.popInt();
            for (InnerNode node = shape.node(shape.parent(leaf)); node != null; node = shape.above(node)) {
                if (node.pending > 0) {
                    node.pending--;
                    pending.computeIfAbsent(node.id, unused -> new IntArrayList())
                            .add(leaf);
                }
            }
        }
        return pending;
    }

    /** Encodes a centroid as it was before some leaves came. */
    private void encode(InnerNode node, IntList pending) {
        int[] sum = new int[Codes.width(shape.dimensions)];
        shape.addTo(sum, node.id);
        node.sum = sum;
        pending.forEach(leaf -> count(node, leaf, -1));
        shape.encode(node, sum);
        pending.forEach(leaf -> count(node, leaf, 1));
        node.pending = pending.size();
    }

    private void count(InnerNode node, int leaf, int sign) {
        int[] code = shape.code(leaf);
        node.size += sign;
        node.mass += sign * Shape.length(code);
        if (node.sum != null) {
            BEST.add(code, sign, node.sum);
        }
    }
}
