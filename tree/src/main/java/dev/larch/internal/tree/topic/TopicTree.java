package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.Outline;
import dev.larch.internal.tree.vector.Codes;
import dev.larch.internal.tree.vector.Kernels;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/** A tree of vectors grouped by meaning. Any number of threads may read it at once; a change runs alone. */
public final class TopicTree implements ReadOnlyTopicTree {
    /** With more leaves, a sum of codes could overflow. */
    public static final int MAX_LEAVES = Integer.MAX_VALUE / 127;

    /** A larger tree seldom asks for its leaves' {@link Conversation#words}, and only for a sample. */
    public static final int OFTEN_REGROUPED = Regroup.MAX_PIECES;

    /** A new leaf's links are chosen among so many near leaves. */
    private static final int LINK_CANDIDATES = 30;

    /** The comparisons for a small tree, per doubling of its size, before the walk for those begins. */
    private static final int DESCENT_PER_LEVEL = 10;

    /** The walk also starts from so many of the latest leaves, since a subject runs on. */
    private static final int LATEST = 6;

    /** A tie that outweighs any difference of cosines. */
    private static final double IRRESISTIBLE = 10;

    final Shape shape;
    final Links links;
    final Mean mean;
    private final TopicRule rule;
    private final LeafVectors vectors;
    private final Placement placement;
    private final Balance balance;
    private final Conversation conversation;
    private final SpeakerMeans speakerMeans;

    /** An empty tree for vectors of 1 to 8,192 dimensions. */
    public TopicTree(int dimensions, TopicRule rule, LeafVectors vectors) {
        this(dimensions, rule, vectors, Conversation.NONE);
    }

    /** The same for leaves that may be turns. The conversation must know a leaf for as long as the tree has it. */
    public TopicTree(int dimensions, TopicRule rule, LeafVectors vectors, Conversation conversation) {
        this(new Shape(dimensions), rule, vectors, conversation);
        shape.group(new int[0], new int[Codes.width(dimensions)]);
    }

    TopicTree(Shape shape, TopicRule rule, LeafVectors vectors, Conversation conversation) {
        this.shape = shape;
        this.rule = rule;
        this.vectors = vectors;
        links = new Links(shape);
        mean = new Mean(shape.dimensions);
        placement = new Placement(shape, rule);
        balance = new Balance(shape);
        this.conversation = conversation;
        speakerMeans = new SpeakerMeans(shape, conversation);
    }

    /** Restores a tree that behaves exactly like the one written. It reads no byte beyond the tree's own. */
    public static TopicTree readFrom(DataInput in, LeafVectors vectors, Conversation conversation) throws IOException {
        return TreeFormat.read(in, vectors, conversation);
    }

    /** Writes the whole state. Nothing in it is derived from the vector of a removed leaf but the shape itself. */
    public void writeTo(DataOutput out) throws IOException {
        TreeFormat.write(this, out);
    }

    /** Not for the published rule, whose routes are in no outline. */
    public Outline outline() {
        return new TopicOutline(shape, this);
    }

    /** The greatest size, up to a limit of at least 33, at which a tree that only grows regroups its root. */
    public static int lastRootRegroup(int limit) {
        int size = Shape.SMALL + 1;
        while (Regroup.rootInterval(size) <= limit - size) {
            size += Regroup.rootInterval(size);
        }
        return size;
    }

    @Override
    public int dimensions() {
        return shape.dimensions;
    }

    @Override
    public TopicRule rule() {
        return rule;
    }

    /**
     * Adds a leaf, whose id must be higher than any before it.
     *
     * @return the comparisons made, with those for links and regrouping
     */
    public int insert(int leaf, float[] unitVector) {
        int[] query = toQuery(unitVector);
        if (leaf <= shape.lastLeaf) {
            throw new IllegalArgumentException("Leaf ids must increase, but " + leaf + " follows " + shape.lastLeaf);
        }
        if (shape.root().size == MAX_LEAVES) {
            throw new IllegalStateException("A tree holds at most " + MAX_LEAVES + " leaves");
        }
        int[] code = Codes.blank(shape.dimensions);
        Codes.encode(query, code);
        try (SearchState search = SearchState.borrow()) {
            search.walk.start(shape, query, LINK_CANDIDATES, true);
            shape.leaves.add(leaf, code);
            speakerMeans.count(leaf, 1);
            // For a leaf that stands alone, one descent serves both to place it and to begin the search for its links.
            int place = rule.balanced() && conversation.isTurn(leaf)
                    ? placeTurn(leaf, search)
                    : placement.choose(query, search);
            Found near = neighbours(search);
            shape.lastLeaf = leaf;
            links.connect(leaf, near, search);
            mean.add(code, 1, search.wide(shape));
            InnerNode holder = placement.attach(leaf, place, search.wide(shape));
            if (rule.balanced()) {
                rebalance(holder, search);
            }
            return search.comparisons;
        }
    }

    private int placeTurn(int leaf, SearchState search) {
        Subjects subjects = subjects();
        int drawnTo = subjects.neighbour(leaf, -1);
        double tie = drawnTo == NONE || conversation.isSmallTalk(drawnTo) ? 0 : subjects.tie(drawnTo, leaf);
        if (conversation.isSmallTalk(leaf)) {
            drawnTo = shape.lastSmallTalk;
            tie = IRRESISTIBLE;
            shape.lastSmallTalk = leaf;
        }
        int place = placement.choose(subjects.query(leaf), drawnTo, tie, search);
        search.walk.stepInto(shape, place < 0 ? place : shape.parent(place));
        // A subject's place may be far from the vector's.
        search.walk.openNodes(shape, search.walk.sketched() ? search.comparisons + 2 * Shape.MAX_CHILDREN : 0, 0);
        return place;
    }

    /** How well a turn and the next few go on from the few before it. Below zero, it begins a subject. */
    public double continuity(int leaf) {
        return subjects().continuity(leaf);
    }

    private Subjects subjects() {
        return new Subjects(shape, speakerMeans, conversation);
    }

    private Found neighbours(SearchState search) {
        Walk walk = search.walk;
        // In a large tree the descent that placed the leaf, and the latest leaves, are start enough.
        walk.openNodes(shape, walk.sketched() ? 0 : DESCENT_PER_LEVEL * shape.levels(), 1);
        int[] latest = new int[LATEST];
        Arrays.setAll(latest, i -> shape.lastLeaf - i);
        walk.enterAt(shape, latest);
        walk.follow(shape, Integer.MAX_VALUE);
        walk.check(shape, LINK_CANDIDATES, 0);
        return walk.nearest.drain(LINK_CANDIDATES, search.comparisons);
    }

    /** Regroups the highest node that is due, if any, and restores the bounds from there up. */
    private void rebalance(InnerNode holder, SearchState search) {
        InnerNode due = null;
        for (InnerNode node = holder; node != null; node = shape.above(node)) {
            if (Balance.tooTall(node) || (node.id != holder.id && node.height > 1)) {
                balance.restore(node, search);
            }
            due = Regroup.due(node) ? node : due;
        }
        if (due != null && shape.contains(due.id) && shape.node(due.id) == due) {
            new Regroup(shape, balance, subjects(), conversation, search).run(due);
            for (InnerNode node = due; node != null; node = shape.above(node)) {
                balance.restore(node, search);
            }
        }
    }

    /** Removes a leaf. A node that is left with one child gives way to it. */
    public void remove(int leaf) {
        InnerNode parent = shape.node(shape.parent(requireLeaf(leaf)));
        try (SearchState search = SearchState.borrow()) {
            mean.add(shape.code(leaf), -1, search.wide(shape));
            speakerMeans.count(leaf, -1);
            int[] neighbours = links.of(leaf, Links.MAX);
            shape.remove(leaf, search.wide(shape));
            links.disconnect(neighbours, search);
            if (parent.count == 1 && parent.id != ROOT) {
                shape.dissolve(parent);
                parent = shape.node(parent.parent);
            }
            for (InnerNode node = parent; node != null; node = shape.above(node)) {
                if (rule.balanced()) {
                    balance.restore(node, search);
                } else {
                    shape.measureHeight(node);
                }
            }
        }
    }

    /** Sets the vector that inserts and collapsed searches see for an inner node, until a leaf is removed from it. */
    public void route(int innerNode, float[] unitVector) {
        if (rule.balanced()) {
            throw new IllegalStateException(
                    "The balanced rule routes on centroids; only the published one is told how");
        }
        int[] code = Codes.blank(shape.dimensions);
        Codes.encode(toQuery(unitVector), code);
        inner(innerNode).route = code;
    }

    @Override
    public Probe probe(float[] unitQuery) {
        return new Probe(shape, links, vectors, unitQuery, toQuery(unitQuery));
    }

    @Override
    public int[] links(int leaf) {
        return links(leaf, Links.MAX);
    }

    @Override
    public int[] links(int leaf, int most) {
        return links.of(requireLeaf(leaf), most);
    }

    @Override
    public float[] centroid(int node) {
        return Codes.decode(shape.code(shape.require(node)), shape.dimensions);
    }

    @Override
    public float[] mean() {
        return mean.over(shape.root().size);
    }

    @Override
    public float similarity(int a, int b) {
        return Codes.similarity(shape.code(shape.require(a)), shape.code(shape.require(b)));
    }

    @Override
    public Pairs pairs() {
        return new Pairs(shape);
    }

    @Override
    public boolean contains(int node) {
        return shape.contains(node);
    }

    @Override
    public int parent(int node) {
        return shape.parent(shape.require(node));
    }

    @Override
    public int[] children(int node) {
        return shape.require(node) >= 0 ? new int[0] : shape.node(node).copyOfChildren();
    }

    @Override
    public int size(int node) {
        return shape.size(shape.require(node));
    }

    @Override
    public int[] innerNodes() {
        return IntArrays.reverse(shape.topDown().toIntArray());
    }

    @Override
    public long fingerprint(int node) {
        return shape.require(node) >= 0 ? Hierarchy.leafPrint(node) : shape.node(node).fingerprint;
    }

    @Override
    public long lineage(int node) {
        return inner(node).lineage;
    }

    /** Reports each inner node whose lineage begins or ends from now on, in the midst of the change that does it. */
    public void onRenewal(IntConsumer innerNode) {
        shape.onRenewal = innerNode;
    }

    /** Changes the lineage of every node above a leaf, and nothing else. */
    public void touch(int leaf) {
        for (InnerNode node = shape.node(parent(requireLeaf(leaf))); node != null; node = shape.above(node)) {
            shape.renew(node);
        }
    }

    @Override
    public int depth() {
        return shape.root().height;
    }

    @Override
    public List<String> check() {
        return new Invariants(this).broken();
    }

    private int[] toQuery(float[] unit) {
        if (unit.length != shape.dimensions) {
            throw new IllegalArgumentException(
                    "The vector has " + unit.length + " dimensions, but the tree has " + shape.dimensions);
        }
        float squares = Kernels.BEST.dot(unit, unit);
        if (!(Math.abs(squares - 1) < 0.02f || squares == 0)) {
            throw new IllegalArgumentException("The vector must have length 1, but has " + Math.sqrt(squares));
        }
        int[] query = new int[Codes.width(shape.dimensions)];
        Codes.toQuery(unit, query);
        return query;
    }

    private int requireLeaf(int node) {
        if (node < 0) {
            throw new IllegalArgumentException("Expected a leaf, but " + node + " names an inner node");
        }
        return shape.require(node);
    }

    private InnerNode inner(int node) {
        if (node >= 0) {
            throw new IllegalArgumentException("Expected an inner node, but " + node + " names a leaf");
        }
        return shape.node(shape.require(node));
    }
}
