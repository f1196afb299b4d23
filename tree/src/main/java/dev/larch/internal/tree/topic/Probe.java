package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.vector.Codes;
import dev.larch.internal.tree.vector.Kernels;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A query, prepared for one thread to compare and search with while the tree does not change.
 *
 * <p>Scores come from codes and are within about 0.001 of the true cosine, except where a method says that they are
 * exact. Every search returns k leaves whenever k pass its filter. Equal scores go to the lower id.
 */
public final class Probe {
    /** A filtered walk may spend this many comparisons, or one per eight leaves, before a scan is the cheaper way. */
    private static final int WALK_BUDGET = 2000;

    /** About the comparisons that a walk makes for each leaf that it keeps, if all pass its filter. */
    private static final int WALK_PER_LEAF = 16;

    /** Codes with cosines this close may be in the wrong order. */
    private static final float TIE = 0.001f;

    /** Each time that a search widens, it keeps so many times the leaves and makes so many times the comparisons. */
    private static final float WIDER = 1.8f;

    private static final int[] NO_HINTS = {};

    private final Shape shape;
    private final Links links;
    private final LeafVectors vectors;
    private final float[] unit;
    private final int[] query;
    private int[] code = {};
    private int comparisons;
    private @Nullable IntConsumer onOpen;

    @SuppressWarnings("UnusedVariable") // Keeps the prefetching reads from being optimized away.
    private int prefetched;

    Probe(Shape shape, Links links, LeafVectors vectors, float[] unit, int[] query) {
        this.shape = shape;
        this.links = links;
        this.vectors = vectors;
        this.unit = unit;
        this.query = query;
    }

    /** Reports each inner node that later searches open, in order. */
    public Probe onVisit(@Nullable IntConsumer innerNode) {
        onOpen = innerNode;
        return this;
    }

    /** All comparisons made through this probe so far. */
    public int comparisons() {
        return comparisons;
    }

    /** Brings the codes of nodes into the processor's cache together, which is several times faster than one by one. */
    public void prefetch(int[] nodes) {
        int sum = 0;
        for (int node : nodes) {
            sum += shape.prefetch(node);
        }
        prefetched = sum;
    }

    /** The cosine with a leaf, or with an inner node's centroid. */
    public float cosine(int node) {
        comparisons++;
        if (code.length == 0) {
            code = Codes.blank(shape.dimensions);
        }
        return Codes.cosine(shape.code(node, code), query);
    }

    /**
     * The nearest leaves, by a descent of the tree and then a walk along links.
     *
     * @param effort see {@link Effort}; 0 for a default that grows with log N
     */
    public Found nearest(int k, int effort, @Nullable IntPredicate acceptLeaf) {
        return nearest(k, effort, acceptLeaf, NO_HINTS);
    }

    /** The same, with leaves that are likely to lie near the answer, from which the walk starts too. */
    public Found nearest(int k, int effort, @Nullable IntPredicate acceptLeaf, int[] hints) {
        Effort plan = Effort.of(effort, k, shape);
        try (SearchState search = start(k, plan.keep(), true, acceptLeaf)) {
            int size = shape.root().size;
            int budget = acceptLeaf == null ? Integer.MAX_VALUE : Math.max(WALK_BUDGET, size / 8);
            if (acceptLeaf instanceof ListedFilter listed) {
                // The fewer pass, the longer a walk takes and the shorter a scan.
                if ((long) listed.cost() * listed.cost() <= (long) WALK_PER_LEAF * plan.keep() * size) {
                    return scanCodes(search, k, listed);
                }
                budget = Math.min(budget, listed.cost());
            }
            Walk walk = search.walk;
            walk.followNearMisses(plan.caution());
            walk.enterAt(shape, hints);
            walk.openNodes(shape, plan.descent(), acceptLeaf == null ? 1 : 0);
            if (!walk.follow(shape, budget) || walk.best.size() < Math.min(k, size)) {
                return scanCodes(search, k, acceptLeaf);
            }
            walk.check(shape, plan.checked(), plan.doubts());
            for (int keep = plan.keep(); search.comparisons < plan.limit() && keep < size && mayBeLost(walk, plan); ) {
                keep = (int) (WIDER * keep);
                walk.widen(keep);
                walk.openNodes(shape, (int) Math.min(plan.limit(), WIDER * search.comparisons), 0);
                walk.follow(shape, budget);
                walk.check(shape, plan.checked(), plan.doubts());
            }
            return plan.checked() > k ? settle(search, k) : finish(search, walk.nearest, k);
        }
    }

    /**
     * Whether the leaves found are much nearer to their own links than to the query. The walk has then likely ended in
     * a crowd beside the right place, or the query is far from everything.
     */
    private boolean mayBeLost(Walk walk, Effort plan) {
        Heap found = walk.nearest;
        float density = 0;
        for (int i = 0; i < found.size(); i++) {
            density += links.density(Heap.node(found.get(i)));
        }
        float typical = shape.root().coherence * shape.root().coherence;
        return density / found.size() - Heap.score(found.top()) > plan.gap() * (1 - typical);
    }

    /** Codes cannot order leaves that nearly tie, so those around the k-th place are compared by their full vectors. */
    private Found settle(SearchState search, int k) {
        Heap best = search.walk.nearest;
        Batch rising = search.batch;
        for (rising.count = 0; best.size() > 0; best.pop()) {
            rising.add(Heap.node(best.top()));
            rising.scores[rising.count - 1] = Heap.score(best.top());
        }
        int spare = rising.count - k;
        for (int i = 0; i < rising.count; i++) {
            int leaf = rising.ids[i];
            float score = rising.scores[i];
            boolean ties = spare > 0 && Math.abs(score - rising.scores[i < spare ? spare : spare - 1]) < TIE;
            search.comparisons += ties ? 1 : 0;
            best.offer(Heap.key(ties ? Kernels.BEST.dot(unit, vectors.get(leaf)) : score, leaf), k);
        }
        return finish(search, best, k);
    }

    /** The nearest of some leaves, by comparing them all. */
    public Found nearestAmong(int k, int[] leaves) {
        try (SearchState search = start(k, k, false, null)) {
            LeafScan.among(shape, query, k, leaves, leaf -> true, search);
            return finish(search, search.walk.best, k);
        }
    }

    /** The nearest leaves by the tree alone, best node first, in about so many comparisons. */
    public Found nearestByTree(int k, int budget, @Nullable IntPredicate acceptLeaf) {
        try (SearchState search = start(k, k, false, acceptLeaf)) {
            search.walk.openNodes(shape, budget, k);
            return finish(search, search.walk.best, k);
        }
    }

    /** The nearest leaves by links alone, from the oldest leaf. It finds only what links lead to. */
    public Found nearestByLinks(int k, int effort) {
        Effort plan = Effort.of(effort, k, shape);
        try (SearchState search = start(k, plan.keep(), true, null)) {
            Walk walk = search.walk;
            walk.followNearMisses(plan.caution());
            walk.enterAt(shape, shape.leaves.next(0));
            walk.follow(shape, Integer.MAX_VALUE);
            walk.check(shape, k, plan.doubts());
            return finish(search, walk.nearest, k);
        }
    }

    /** The nearest leaves met when going down level by level, opening the best so many nodes of each level. */
    public Found descend(int k, int beam, @Nullable IntPredicate acceptLeaf) {
        int[] level = new int[Math.max(1, Math.min(beam, shape.nodes.size()))];
        Heap passedOver = new Heap();
        try (SearchState search = start(k, k, false, acceptLeaf)) {
            Walk walk = search.walk;
            while (walk.closedNodes.size() > 0) {
                int count = 0;
                while (count < level.length && walk.closedNodes.size() > 0) {
                    level[count++] = Heap.node(~walk.closedNodes.pop());
                }
                walk.closedNodes.moveTo(passedOver, Integer.MAX_VALUE);
                walk.open(shape, level, count);
            }
            passedOver.moveTo(walk.closedNodes, Integer.MAX_VALUE);
            walk.openNodes(shape, 0, k);
            return finish(search, walk.best, k);
        }
    }

    /**
     * MemTree's retrieval: the best of all leaves and inner nodes but the root, in linear time. An inner node is scored
     * by its routing vector if it has one. The filter is asked about both kinds.
     */
    public Found collapsed(int k, @Nullable IntPredicate acceptNode) {
        try (SearchState search = start(k, k, false, null)) {
            Heap best = search.walk.best;
            LeafScan.byCodes(shape, query, k, acceptNode, search);
            for (InnerNode node : shape.nodes) {
                if (node != null && node.id != Hierarchy.ROOT && (acceptNode == null || acceptNode.test(node.id))) {
                    search.comparisons++;
                    best.offer(Heap.key(Codes.cosine(node.routingCode(), query), node.id), k);
                }
            }
            return finish(search, best, k);
        }
    }

    /** The exact nearest leaves with exact scores. It fetches a full vector only where the code leaves doubt. */
    public Found scan(int k, @Nullable IntPredicate acceptLeaf) {
        try (SearchState search = start(k, k, false, null)) {
            LeafScan.exactly(shape, query, k, acceptLeaf, leaf -> Kernels.BEST.dot(unit, vectors.get(leaf)), search);
            return finish(search, search.walk.best, k);
        }
    }

    private Found scanCodes(SearchState search, int k, @Nullable IntPredicate accept) {
        LeafScan.byCodes(shape, query, k, accept, search);
        return finish(search, search.walk.best, k);
    }

    private SearchState start(int k, int keep, boolean maySketch, @Nullable IntPredicate accept) {
        if (k < 1) {
            throw new IllegalArgumentException("k must be at least 1, but was " + k);
        }
        SearchState search = SearchState.borrow();
        search.walk.start(shape, query, keep, maySketch);
        search.walk.observe(accept, onOpen);
        return search;
    }

    private Found finish(SearchState search, Heap best, int k) {
        comparisons += search.comparisons;
        return best.drain(k, search.comparisons);
    }
}
