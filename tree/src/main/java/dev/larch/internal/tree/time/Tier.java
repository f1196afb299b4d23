package dev.larch.internal.tree.time;

import static dev.larch.internal.tree.Hierarchy.NONE;

import dev.larch.internal.tree.time.TimeNodes.Inner;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/** B+-tree insertion and removal below a top node, whose id stays: leaves below a session, sessions below a day. */
final class Tier {
    /** A segment is cut only where it leaves so many leaves on either side. */
    private static final int SHORTEST_SEGMENT = 2;

    private final TimeNodes nodes;
    private final int fanOut;
    private final @Nullable Continuity continuity;

    Tier(TimeNodes nodes, int fanOut) {
        this(nodes, fanOut, null);
    }

    /** With a continuity, the items are leaves, and a node is split where they hang together least. */
    Tier(TimeNodes nodes, int fanOut, @Nullable Continuity continuity) {
        this.nodes = nodes;
        this.fanOut = fanOut;
        this.continuity = continuity;
    }

    void insert(int top, int item) {
        int node = top;
        boolean appended = true;
        while (true) {
            IntArrayList children = nodes.get(node).children;
            int index = children.size();
            while (index > 0 && nodes.before(item, children.getInt(index - 1))) {
                index--;
                appended = false;
            }
            if (nodes.get(node).height == 0) {
                children.add(index, item);
                break;
            }
            node = children.getInt(Math.max(0, index - 1));
        }
        nodes.setParent(item, node);
        for (int above = node; above != NONE; above = nodes.parent(above)) {
            count(nodes.get(above), item, 1);
            nodes.measureEnd(nodes.get(above));
        }
        splitWhileFull(top, node, appended, appended);
    }

    /** Ends a segment before its last two leaves if they began a subject. One leaf alone is too little to tell. */
    void cutBehind(int top, int leaf) {
        int node = nodes.parent(leaf);
        IntArrayList leaves = nodes.get(node).children;
        int index = leaves.size() - SHORTEST_SEGMENT;
        if (continuity != null
                && leaves.topInt() == leaf
                && index >= SHORTEST_SEGMENT
                && continuity.at(leaves.getInt(index)) < 0) {
            splitWhileFull(top, split(node == top ? deepen(top) : node, index, false), true, false);
        }
    }

    private void splitWhileFull(int top, int from, boolean appended, boolean holdsOnlyNew) {
        boolean onlyNew = holdsOnlyNew;
        for (int node = from; nodes.get(node).children.size() > fanOut; ) {
            int index = appended ? seam(nodes.get(node)) : (fanOut + 1) / 2;
            node = split(node == top ? deepen(top) : node, index, onlyNew && index == fanOut);
            onlyNew &= index == fanOut;
        }
    }

    /** Where to split a node that an append has overfilled; as late as can be, if nothing speaks for another place. */
    private int seam(Inner node) {
        if (continuity == null) {
            return fanOut;
        }
        int best = node.height == 0 ? fanOut + 1 - SHORTEST_SEGMENT : fanOut;
        double weakest = Double.POSITIVE_INFINITY;
        for (int index = best; index >= Math.max(SHORTEST_SEGMENT, fanOut / 2); index--) {
            double strength = continuity.at(nodes.firstLeaf(node.children.getInt(index)));
            if (strength < weakest) {
                weakest = strength;
                best = index;
            }
        }
        return best;
    }

    void remove(int top, int item) {
        int node = nodes.parent(item);
        nodes.get(node).children.rem(item);
        nodes.setParent(item, NONE);
        for (int above = node; above != NONE; above = nodes.parent(above)) {
            count(nodes.get(above), item, -1);
            nodes.measureEnd(nodes.get(above));
            nodes.renew(above);
        }
        while (node != top) {
            int parent = nodes.parent(node);
            mergeIfSmall(node, nodes.get(parent).children);
            node = parent;
        }
        Inner head = nodes.get(top);
        while (head.height > 0 && head.children.size() <= 1) {
            head.height--;
            if (!head.children.isEmpty()) {
                int only = head.children.popInt();
                adopt(top, nodes.get(only).children);
                nodes.release(only);
            }
        }
    }

    /** Moves the top's children into one new child, and returns that. */
    private int deepen(int top) {
        Inner head = nodes.get(top);
        int child = nodes.create(head.height++);
        move(head, 0, child);
        head.size = nodes.size(child);
        head.fingerprint = nodes.fingerprint(child);
        adopt(top, IntArrayList.of(child));
        return child;
    }

    /** Splits a node and returns its parent. It keeps its lineage if it loses only what has just arrived. */
    private int split(int node, int index, boolean losesOnlyNew) {
        Inner left = nodes.get(node);
        int right = nodes.create(left.height);
        move(left, index, right);
        if (!losesOnlyNew) {
            nodes.renew(node);
        }
        IntArrayList siblings = nodes.get(left.parent).children;
        siblings.add(siblings.indexOf(node) + 1, right);
        nodes.setParent(right, left.parent);
        return left.parent;
    }

    private void mergeIfSmall(int node, IntArrayList siblings) {
        int index = siblings.indexOf(node);
        if (nodes.get(node).children.isEmpty()) {
            nodes.release(siblings.removeInt(index));
            return;
        }
        if (continuity != null && nodes.get(node).height == 0 && nodes.size(node) >= SHORTEST_SEGMENT) {
            return;
        }
        for (int right = Math.max(1, index); right <= Math.min(index + 1, siblings.size() - 1); right++) {
            int left = siblings.getInt(right - 1);
            Inner merged = nodes.get(siblings.getInt(right));
            if (nodes.get(left).children.size() + merged.children.size() <= fanOut) {
                move(merged, 0, left);
                nodes.release(siblings.removeInt(right));
                return;
            }
        }
    }

    /** Moves a node's children, from an index on, to the end of another node under the same ancestors. */
    private void move(Inner from, int index, int to) {
        IntArrayList moved = new IntArrayList(from.children.subList(index, from.children.size()));
        from.children.size(index);
        for (int child : moved) {
            count(from, child, -1);
            count(nodes.get(to), child, 1);
        }
        nodes.measureEnd(from);
        adopt(to, moved);
    }

    private void adopt(int parent, IntArrayList children) {
        for (int child : children) {
            nodes.get(parent).children.add(child);
            nodes.setParent(child, parent);
        }
        nodes.measureEnd(nodes.get(parent));
    }

    private void count(Inner node, int child, int sign) {
        node.size += sign * nodes.size(child);
        node.fingerprint += sign * nodes.fingerprint(child);
    }
}
