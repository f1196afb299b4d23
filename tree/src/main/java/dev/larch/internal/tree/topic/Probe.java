package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.vector.Codes;
import dev.larch.internal.tree.vector.Kernels;
import java.util.Arrays;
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
    /** The comparisons for the tree before a walk begins: so many per doubling of the tree, and per leaf kept. */
    private static final int DESCENT_PER_LEVEL = 8;

    private static final int DESCENT_PER_LEAF = 3;

    /** Fewer leaves in hand would end a walk at the first wrong turn. */
    private static final int LEAST_KEPT = 10;

    /** A filtered walk may spend this many comparisons, or one per eight leaves, before a scan is the cheaper way. */
    private static final int WALK_BUDGET = 2000;

    /** About the comparisons that a walk makes for each leaf that it keeps, if all pass its filter. */
    private static final int WALK_PER_LEAF = 16;

    private final Shape shape;
    private final Links links;
    private final LeafVectors vectors;
    private final float[] unit;
    private final int[] query;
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
            sum += Codes.prefetch(shape.code(node), query);
        }
        prefetched = sum;
    }

    /** The cosine with a leaf, or with an inner node's centroid. */
    public float cosine(int node) {
        comparisons++;
        return Codes.cosine(shape.code(node), query);
    }

    /**
     * The nearest leaves, by a descent of the tree and then a walk along links.
     *
     * @param effort how many leaves the walk keeps in hand, at least k; 0 for a default that grows with log N
     */
    public Found nearest(int k, int effort, @Nullable IntPredicate acceptLeaf) {
        int keep = keep(k, effort > 0 ? effort : 3 * shape.levels() / 2);
        try (SearchState search = start(k, keep, acceptLeaf)) {
            int budget = acceptLeaf == null ? Integer.MAX_VALUE : Math.max(WALK_BUDGET, shape.root().size / 8);
            if (acceptLeaf instanceof ListedFilter listed) {
                // The fewer pass, the longer a walk takes and the shorter a scan.
                if ((long) listed.cost() * listed.cost() <= (long) WALK_PER_LEAF * keep * shape.root().size) {
                    scanCodes(search, k, listed);
                    return finish(search, k);
                }
                budget = Math.min(budget, listed.cost());
            }
            search.followNearMisses();
            search.openNodes(
                    shape,
                    query,
                    DESCENT_PER_LEVEL * shape.levels() + DESCENT_PER_LEAF * keep,
                    acceptLeaf == null ? 1 : 0);
            if (!search.walk(shape, links, query, budget) || search.best.size() < Math.min(k, shape.root().size)) {
                scanCodes(search, k, acceptLeaf);
            }
            return finish(search, k);
        }
    }

    /** The nearest leaves by the tree alone, best node first, in about so many comparisons. */
    public Found nearestByTree(int k, int budget, @Nullable IntPredicate acceptLeaf) {
        try (SearchState search = start(k, k, acceptLeaf)) {
            search.openNodes(shape, query, budget, k);
            return finish(search, k);
        }
    }

    /** The nearest leaves by links alone, from the oldest leaf. It finds only what links lead to. */
    public Found nearestByLinks(int k, int effort) {
        try (SearchState search = start(k, keep(k, effort), null)) {
            if (shape.root().size > 0) {
                search.followNearMisses();
                search.enterAt(shape, shape.leaves.next(0), query);
                search.walk(shape, links, query, Integer.MAX_VALUE);
            }
            return finish(search, k);
        }
    }

    /** The nearest leaves met when going down level by level, opening the best so many nodes of each level. */
    public Found descend(int k, int beam, @Nullable IntPredicate acceptLeaf) {
        int[] level = new int[Math.max(1, Math.min(beam, shape.nodes.size()))];
        Heap passedOver = new Heap();
        try (SearchState search = start(k, k, acceptLeaf)) {
            while (search.closedNodes.size() > 0) {
                int count = 0;
                while (count < level.length && search.closedNodes.size() > 0) {
                    level[count++] = Heap.node(~search.closedNodes.pop());
                }
                search.closedNodes.moveTo(passedOver);
                for (int i = 0; i < count; i++) {
                    search.open(shape, level[i], query);
                }
            }
            passedOver.moveTo(search.closedNodes);
            search.openNodes(shape, query, 0, k);
            return finish(search, k);
        }
    }

    /**
     * MemTree's retrieval: the best of all leaves and inner nodes but the root, in linear time. An inner node is scored
     * by its routing vector if it has one. The filter is asked about both kinds.
     */
    public Found collapsed(int k, @Nullable IntPredicate acceptNode) {
        try (SearchState search = start(k, k, null)) {
            scanCodes(search, k, acceptNode);
            for (InnerNode node : shape.nodes) {
                if (node != null && node.id != Hierarchy.ROOT && (acceptNode == null || acceptNode.test(node.id))) {
                    search.comparisons++;
                    search.best.offer(Heap.key(Codes.cosine(node.routingCode(), query), node.id), k);
                }
            }
            return finish(search, k);
        }
    }

    /** The exact nearest leaves with exact scores. It fetches a full vector only where the code leaves doubt. */
    public Found scan(int k, @Nullable IntPredicate acceptLeaf) {
        float root = (float) Math.sqrt(shape.dimensions);
        try (SearchState search = start(k, k, null)) {
            Heap best = search.best;
            forEachCandidate(acceptLeaf, leaf -> {
                if (acceptLeaf == null || acceptLeaf.test(leaf)) {
                    int[] code = shape.leaves.get(leaf);
                    search.comparisons++;
                    if (best.size() < k
                            || Codes.cosine(code, query) + Codes.maxError(code, root) >= Heap.score(best.top())) {
                        best.offer(Heap.key(Kernels.BEST.dot(unit, vectors.get(leaf)), leaf), k);
                    }
                }
            });
            return finish(search, k);
        }
    }

    private int keep(int k, int effort) {
        return Math.min(Math.max(LEAST_KEPT, Math.max(k, effort)), shape.root().size + 1);
    }

    private void scanCodes(SearchState search, int k, @Nullable IntPredicate accept) {
        search.best.clear();
        if (accept instanceof ListedFilter listed) {
            scanListed(search, k, listed);
            return;
        }
        forEachCandidate(accept, leaf -> {
            if (accept == null || accept.test(leaf)) {
                search.comparisons++;
                search.best.offer(Heap.key(Codes.cosine(shape.leaves.get(leaf), query), leaf), k);
            }
        });
    }

    /** Most listed leaves pass, and the filter may have to read them, so it is asked only about the near ones. */
    private void scanListed(SearchState search, int k, ListedFilter listed) {
        int[] leaves = listed.leaves();
        for (int from = 0; from < leaves.length; from += Shape.MAX_CHILDREN) {
            int[] batch = Arrays.copyOfRange(leaves, from, Math.min(leaves.length, from + Shape.MAX_CHILDREN));
            prefetch(batch);
            for (int leaf : batch) {
                long key = Heap.key(Codes.cosine(shape.leaves.get(leaf), query), leaf);
                if ((search.best.size() < k || key > search.best.top()) && listed.test(leaf)) {
                    search.best.offer(key, k);
                }
            }
        }
        search.comparisons += leaves.length;
    }

    private void forEachCandidate(@Nullable IntPredicate accept, IntConsumer action) {
        if (accept instanceof ListedFilter listed) {
            Arrays.stream(listed.leaves()).forEach(action);
            return;
        }
        for (int leaf = shape.leaves.next(0); leaf >= 0; leaf = shape.leaves.next(leaf + 1)) {
            action.accept(leaf);
        }
    }

    private SearchState start(int k, int keep, @Nullable IntPredicate accept) {
        if (k < 1) {
            throw new IllegalArgumentException("k must be at least 1, but was " + k);
        }
        SearchState search = SearchState.borrow();
        search.start(shape, keep, accept, onOpen);
        return search;
    }

    private Found finish(SearchState search, int k) {
        comparisons += search.comparisons;
        return search.best.drain(k, search.comparisons);
    }
}
