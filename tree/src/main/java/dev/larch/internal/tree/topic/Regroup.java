package dev.larch.internal.tree.topic;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.List;

/**
 * Groups a subtree again once it has doubled.
 *
 * <p>It opens the largest nodes until a bounded number of pieces lie loose, and clusters those. In a small subtree the
 * pieces are leaves; in a large one they are whole topics, which regroup by themselves as they double. So regrouping
 * the root of a million leaves is no more work than regrouping five hundred, nothing is ever half done, and the nodes
 * inside a piece keep their summaries.
 */
final class Regroup {
    private static final int MAX_PIECES = 512;

    /** Fewer than a node may have, which leaves room for new topics. */
    private static final int MAX_GROUPS = 24;

    private static final int PIECES_PER_GROUP = 8;

    private final Shape shape;
    private final Balance balance;

    Regroup(Shape shape, Balance balance) {
        this.shape = shape;
        this.balance = balance;
    }

    static boolean due(InnerNode node) {
        return node.untilRegroup == 0 && node.size > Shape.SMALL;
    }

    void run(InnerNode node, SearchState search) {
        int[] pieces = takeApart(node);
        for (int child : cluster(pieces, search)) {
            shape.adopt(node, child);
        }
        node.untilRegroup = node.size;
    }

    private int[] takeApart(InnerNode top) {
        IntArrayList pieces = new IntArrayList();
        LongHeapPriorityQueue largestFirst = new LongHeapPriorityQueue();
        loosenChildren(top, pieces, largestFirst);
        while (!largestFirst.isEmpty()) {
            InnerNode node = shape.node((int) largestFirst.dequeueLong());
            if (pieces.size() + largestFirst.size() + Shape.MAX_CHILDREN > MAX_PIECES) {
                pieces.add(node.id);
            } else {
                loosenChildren(node, pieces, largestFirst);
                shape.release(node);
            }
        }
        return pieces.toIntArray();
    }

    private void loosenChildren(InnerNode node, IntArrayList leaves, LongHeapPriorityQueue inner) {
        for (int i = 0; i < node.count; i++) {
            int child = node.children[i];
            if (child >= 0) {
                leaves.add(child);
            } else {
                inner.enqueue((long) -shape.size(child) << 32 | Integer.toUnsignedLong(child));
            }
        }
        node.count = 0;
    }

    /** Returns at most {@link #MAX_GROUPS} nodes that hold the pieces between them. */
    private int[] cluster(int[] pieces, SearchState search) {
        int wanted = Math.min(MAX_GROUPS, (pieces.length + PIECES_PER_GROUP - 1) / PIECES_PER_GROUP);
        KMeans means = new KMeans(shape, pieces, wanted);
        List<int[]> groups = means.groups();
        search.comparisons += means.comparisons();
        int[] nodes = new int[groups.size()];
        for (int i = 0; i < nodes.length; i++) {
            int[] group = groups.get(i);
            nodes[i] = group.length == 1 ? group[0] : nodeOver(group, search);
        }
        return nodes;
    }

    private int nodeOver(int[] pieces, SearchState search) {
        int[] children = pieces.length > Shape.MAX_CHILDREN ? cluster(pieces, search) : pieces;
        InnerNode node = shape.group(children, search.wide(shape));
        balance.restore(node, search);
        return node.id;
    }
}
