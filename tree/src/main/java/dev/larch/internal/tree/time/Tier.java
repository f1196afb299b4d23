package dev.larch.internal.tree.time;

import static dev.larch.internal.tree.Hierarchy.NONE;

import dev.larch.internal.tree.time.TimeNodes.Inner;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * B+-tree insertion and removal below a top node, whose id stays: sessions below the root, or leaves below a session.
 */
final class Tier {
    private final TimeNodes nodes;
    private final int fanOut;

    Tier(TimeNodes nodes, int fanOut) {
        this.nodes = nodes;
        this.fanOut = fanOut;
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
        while (nodes.get(node).children.size() > fanOut) {
            node = split(node == top ? deepen(top) : node, appended);
        }
    }

    void remove(int top, int item) {
        int node = nodes.parent(item);
        nodes.get(node).children.rem(item);
        nodes.setParent(item, NONE);
        for (int above = node; above != NONE; above = nodes.parent(above)) {
            count(nodes.get(above), item, -1);
            nodes.measureEnd(nodes.get(above));
            nodes.renew(nodes.get(above));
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

    /** Splits a node and returns its parent. An append leaves it full, and with the leaves that it had before. */
    private int split(int node, boolean appended) {
        Inner left = nodes.get(node);
        int right = nodes.create(left.height);
        move(left, appended ? fanOut : (fanOut + 1) / 2, right);
        if (!appended) {
            nodes.renew(left);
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
