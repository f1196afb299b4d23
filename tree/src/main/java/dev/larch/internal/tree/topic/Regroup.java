package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Arrays;
import java.util.List;

/**
 * Groups a subtree again by its leaves' subjects, once it has doubled. A small tree's root does not wait so long.
 *
 * <p>It opens the largest nodes until a bounded number of pieces lie loose, and clusters those. In a small subtree the
 * pieces are leaves; in a large one they are whole topics, which regroup by themselves as they double. So regrouping
 * the root of a million leaves is no more work than regrouping five hundred, nothing is ever half done, and the nodes
 * inside a piece keep their summaries.
 */
final class Regroup {
    static final int MAX_PIECES = 512;

    /** In a larger tree, a piece has so many leaves that their noise averages out. */
    private static final int MOST_SHARPENED = 4096;

    /** Fewer than a node may have, which leaves room for new topics. */
    private static final int MAX_GROUPS = 24;

    private static final int PIECES_PER_GROUP = 8;

    /** The first level has so many groups for the square root of its pieces. */
    private static final double SUBJECTS_PER_ROOT = 1.3;

    /** From this size on, the root too waits until it has doubled. */
    private static final int SETTLED = 2048;

    /** So many pieces on one subject need no further level. */
    private static final int FEW = 12;

    /** Groups whose means have this cosine are one subject, even if there is room for two. */
    private static final double SAME_SUBJECT = 0.6;

    private final Shape shape;
    private final Balance balance;
    private final Subjects subjects;
    private final Conversation conversation;
    private final SearchState search;
    private final Int2ObjectMap<int[]> codes = new Int2ObjectOpenHashMap<>();
    private boolean sharpened;

    Regroup(Shape shape, Balance balance, Subjects subjects, Conversation conversation, SearchState search) {
        this.shape = shape;
        this.balance = balance;
        this.subjects = subjects;
        this.conversation = conversation;
        this.search = search;
    }

    /** How many leaves must arrive at a root of this size before it is grouped again. */
    static int rootInterval(int size) {
        return size >= SETTLED ? size : Math.max(size / 6, size * size / SETTLED);
    }

    static boolean due(InnerNode node) {
        return node.untilRegroup == 0 && node.size > Shape.SMALL;
    }

    void run(InnerNode node) {
        int[] pieces = takeApart(node);
        boolean root = node.id == Hierarchy.ROOT;
        sharpened = root && node.size <= MOST_SHARPENED;
        int[][] found = sharpened
                ? new Sharpening(subjects, conversation, pieces).codes(shape.dimensions, search)
                : Arrays.stream(pieces).mapToObj(subjects::of).toArray(int[][]::new);
        for (int i = 0; i < pieces.length; i++) {
            codes.put(pieces[i], found[i]);
        }
        for (int child : root ? firstLevel(pieces) : cluster(pieces, (pieces.length + 7) / PIECES_PER_GROUP, false)) {
            shape.adopt(node, child);
        }
        node.untilRegroup = root ? rootInterval(node.size) : node.size;
    }

    /** The first level is what people read, so it gets the better method, and one place for small talk. */
    private int[] firstLevel(int[] pieces) {
        IntArrayList idle = new IntArrayList();
        IntArrayList telling = new IntArrayList();
        for (int piece : pieces) {
            (isSmallTalk(piece) ? idle : telling).add(piece);
        }
        int wanted = (int) Math.round(SUBJECTS_PER_ROOT * Math.sqrt(telling.size()));
        IntArrayList nodes =
                telling.size() <= 2 ? telling : IntArrayList.of(cluster(telling.toIntArray(), wanted, true));
        if (!idle.isEmpty()) {
            nodes.add(nodeOver(idle.toIntArray(), false));
        }
        return nodes.toIntArray();
    }

    /** An inner node is judged by its first and last children. */
    private boolean isSmallTalk(int piece) {
        if (piece >= 0) {
            return conversation.isSmallTalk(piece);
        }
        InnerNode node = shape.node(piece);
        return isSmallTalk(node.children[0]) && isSmallTalk(node.children[node.count - 1]);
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
    private int[] cluster(int[] pieces, int wanted, boolean top) {
        int[][] subjectCodes = Arrays.stream(pieces).mapToObj(codes::get).toArray(int[][]::new);
        KMeans means = new KMeans(shape, pieces, subjectCodes, Math.max(2, Math.min(MAX_GROUPS, wanted)));
        if (top || (pieces.length <= 2 * Shape.MAX_CHILDREN && shape.root().size <= MOST_SHARPENED)) {
            means.seedByMerging(top && sharpened ? Sharpening.SAME_SUBJECT : SAME_SUBJECT);
        } else {
            means.seedByDrawing();
        }
        List<int[]> groups = means.groups();
        search.comparisons += means.comparisons();
        return groups.stream().mapToInt(group -> nodeOver(group, top)).toArray();
    }

    private int nodeOver(int[] pieces, boolean firstLevel) {
        if (pieces.length == 1) {
            return pieces[0];
        }
        boolean split = pieces.length > (firstLevel ? FEW : Shape.MAX_CHILDREN);
        int[] children = split ? cluster(pieces, (pieces.length + 7) / PIECES_PER_GROUP, false) : pieces;
        InnerNode node = shape.group(children, search.wide(shape));
        balance.restore(node, search);
        return node.id;
    }
}
