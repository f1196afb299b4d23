package dev.larch.internal.tree.topic;

import static dev.larch.internal.tree.Hierarchy.NONE;
import static dev.larch.internal.tree.vector.Kernels.BEST;

import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.vector.Codes;
import dev.larch.internal.tree.vector.Sketch;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The nodes, and the edits that keep their totals true. Which edit to make is decided elsewhere. */
final class Shape {
    static final int MAX_CHILDREN = 32;

    /** A sum takes four times the room of a code, so only nodes with more leaves than this keep one. */
    static final int SMALL = 32;

    /** A centroid is encoded again once this share of its leaves is new. */
    private static final int PENDING_SHARE = 16;

    /** The spread of a node's leaves along one direction, as a share of their whole spread. Found by measurement. */
    private static final double REACH = 0.03;

    final int dimensions;

    final LeafTable leaves;

    /** Inner nodes by the complement of their id, with null at the ids in {@link #freeIds}. */
    final List<@Nullable InnerNode> nodes = new ArrayList<>();

    /** The inner nodes' sketches in the same order. A guess from one is the node's promise. */
    long[] sketches = {};

    final IntArrayList freeIds = new IntArrayList();

    /** The highest id that a leaf ever had. */
    int lastLeaf = -1;

    /** The latest leaf that is small talk, which the next one joins. */
    int lastSmallTalk = NONE;

    long lastLineage;

    /** Hears of each inner node whose lineage begins or ends. */
    IntConsumer onRenewal = node -> {};

    /** For the one thread that changes the tree. */
    private final int[] scratch;

    Shape(int dimensions) {
        if (dimensions < 1 || dimensions > Codes.MAX_DIMENSIONS) {
            throw new IllegalArgumentException(
                    "Vectors must have 1 to " + Codes.MAX_DIMENSIONS + " dimensions, but have " + dimensions);
        }
        this.dimensions = dimensions;
        leaves = new LeafTable(dimensions);
        scratch = Codes.blank(dimensions);
    }

    InnerNode root() {
        return node(Hierarchy.ROOT);
    }

    /** The binary logarithm of the number of leaves, rounded down; 0 for an empty tree. */
    int levels() {
        return 31 - Integer.numberOfLeadingZeros(root().size | 1);
    }

    InnerNode node(int id) {
        return Objects.requireNonNull(nodes.get(~id));
    }

    boolean contains(int id) {
        return id >= 0 ? leaves.contains(id) : ~id < nodes.size() && nodes.get(~id) != null;
    }

    int require(int id) {
        if (!contains(id)) {
            throw new IllegalArgumentException("Node " + id + " is not in the topic tree");
        }
        return id;
    }

    int parent(int id) {
        return id >= 0 ? leaves.parent(id) : node(id).parent;
    }

    /** The node above another, or null above the root. */
    @Nullable
    InnerNode above(InnerNode node) {
        return node.parent == NONE ? null : node(node.parent);
    }

    int size(int id) {
        return id >= 0 ? 1 : node(id).size;
    }

    int height(int id) {
        return id >= 0 ? 0 : node(id).height;
    }

    int[] code(int id) {
        return id >= 0 ? leaves.code(id) : node(id).centroid;
    }

    /** The same, where a leaf's code may be copied into a given array. */
    int[] code(int id, int[] scratch) {
        return id >= 0 ? leaves.code(id, scratch) : node(id).centroid;
    }

    /** See {@link Codes#prefetch}. */
    int prefetch(int id) {
        return id >= 0 ? leaves.prefetchCode(leaves.place(id)) : Codes.prefetch(node(id).centroid, dimensions);
    }

    /** Every inner node, each before the nodes under it. */
    IntArrayList topDown() {
        IntArrayList order = IntArrayList.of(Hierarchy.ROOT);
        for (int i = 0; i < order.size(); i++) {
            InnerNode node = node(order.getInt(i));
            for (int c = 0; c < node.count; c++) {
                if (node.children[c] < 0) {
                    order.add(node.children[c]);
                }
            }
        }
        return order;
    }

    /** Makes a node, as yet without a parent, over children that have none. */
    InnerNode group(int[] children, int[] wide) {
        int id = freeIds.isEmpty() ? ~nodes.size() : freeIds.popInt();
        InnerNode node = new InnerNode(id, Codes.blank(dimensions));
        if (~id == nodes.size()) {
            nodes.add(node);
        } else {
            nodes.set(~id, node);
        }
        renew(node);
        node.children = new int[children.length];
        for (int child : children) {
            adopt(node, child);
            node.size += size(child);
            node.fingerprint += child >= 0 ? Hierarchy.leafPrint(child) : node(child).fingerprint;
            node.mass += child >= 0 ? length(leaves.code(child, scratch)) : node(child).mass;
        }
        node.untilRegroup = node.size;
        measureHeight(node);
        encode(node, wide);
        return node;
    }

    /** Makes one node the child of another, leaving all totals alone. */
    void adopt(InnerNode parent, int child) {
        parent.append(child);
        if (child >= 0) {
            leaves.setParent(child, parent.id);
        } else {
            node(child).parent = parent.id;
        }
    }

    /** Replaces a node with its children. */
    void dissolve(InnerNode node) {
        InnerNode parent = node(node.parent);
        parent.drop(node.id);
        for (int i = 0; i < node.count; i++) {
            adopt(parent, node.children[i]);
        }
        release(node);
    }

    /** Frees the id of a node that nothing refers to any more. */
    void release(InnerNode node) {
        nodes.set(~node.id, null);
        freeIds.add(node.id);
        onRenewal.accept(node.id);
    }

    void renew(InnerNode node) {
        node.lineage = ++lastLineage;
        onRenewal.accept(node.id);
    }

    void measureHeight(InnerNode node) {
        node.height = 0;
        for (int i = 0; i < node.count; i++) {
            node.height = Math.max(node.height, height(node.children[i]) + 1);
        }
    }

    /** Counts a leaf that has arrived under a node into that node and all above it. */
    void countIn(int leaf, InnerNode lowest, int[] wide) {
        int[] code = leaves.code(leaf);
        int height = lowest.id == parent(leaf) ? 0 : 1;
        for (InnerNode node = lowest; node != null; node = above(node)) {
            tally(node, leaf, code, 1);
            node.untilRegroup = Math.max(0, node.untilRegroup - 1);
            node.height = Math.max(node.height, ++height);
            if (++node.pending * PENDING_SHARE > node.size) {
                encode(node, wide);
            }
        }
    }

    /** Takes a leaf out of the tree, and all that was derived from its vector out of the nodes above it. */
    void remove(int leaf, int[] wide) {
        int[] code = leaves.code(leaf);
        InnerNode parent = node(parent(leaf));
        parent.drop(leaf);
        leaves.remove(leaf);
        lastSmallTalk = lastSmallTalk == leaf ? NONE : lastSmallTalk;
        for (InnerNode node = parent; node != null; node = above(node)) {
            tally(node, leaf, code, -1);
            renew(node);
            node.route = null;
            encode(node, wide);
        }
    }

    private static void tally(InnerNode node, int leaf, int[] code, int sign) {
        node.size += sign;
        node.fingerprint += sign * Hierarchy.leafPrint(leaf);
        node.mass += sign * length(code);
        if (node.sum != null) {
            BEST.add(code, sign, node.sum);
        }
    }

    static long length(int[] code) {
        float scale = Codes.scale(code);
        return scale == 0 ? 0 : Math.round(1 / scale);
    }

    /** Brings a node's centroid up to date. */
    void encode(InnerNode node, int[] wide) {
        int[] sum = node.sum;
        if (sum == null) {
            sum = node.size > SMALL ? new int[wide.length] : wide;
            Arrays.fill(sum, 0);
            addTo(sum, node.id);
        }
        node.sum = node.size > SMALL ? sum : null;
        Codes.encode(sum, node.centroid);
        node.pending = 0;
        node.coherence = node.mass == 0 ? 0 : (float) Math.min(1, norm(sum) / node.mass);
        double spread = 1 - node.coherence * node.coherence;
        node.reach = (float) (REACH * Math.sqrt(spread * 2 * StrictMath.log(Math.max(1, node.size))));
        sketch(node);
    }

    void sketch(InnerNode node) {
        int length = leaves.sketchLength;
        int at = ~node.id * length;
        if (at + length > sketches.length) {
            sketches = Arrays.copyOf(sketches, at + length + at / 4);
        }
        Sketch.write(node.centroid, (1 + node.coherence) / 2, node.reach, sketches, at);
    }

    /** Adds the codes of all leaves at or under a node to a wide vector. */
    void addTo(int[] wide, int id) {
        if (id >= 0) {
            BEST.add(leaves.code(id, scratch), 1, wide);
            return;
        }
        InnerNode node = node(id);
        int[] sum = node.sum;
        if (sum != null) {
            for (int i = 0; i < wide.length; i++) {
                wide[i] += sum[i];
            }
        } else {
            for (int i = 0; i < node.count; i++) {
                addTo(wide, node.children[i]);
            }
        }
    }

    static double norm(int[] wide) {
        double even = 0;
        double odd = 0;
        for (int i = 0; i < wide.length; i += 2) {
            even += (double) wide[i] * wide[i];
            odd += (double) wide[i + 1] * wide[i + 1];
        }
        return Math.sqrt(even + odd);
    }
}
