package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.vector.Codes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The working memory of one search or change, and the two ways of getting nearer to a query: opening the most
 * promising inner node, and following the links of the best leaf.
 *
 * <p>Instances are pooled across all trees, so their number follows the processors and not the threads or spaces.
 */
final class SearchState implements AutoCloseable {
    private static final AtomicReferenceArray<@Nullable SearchState> POOL =
            new AtomicReferenceArray<>(2 * Runtime.getRuntime().availableProcessors());

    /** The links of so many leaves are followed in one step, so that more cache misses overlap. */
    private static final int STRIDE = 2;

    /** A near miss is at most this many times as far from the query as the worst leaf that is kept. */
    private static final float NEAR_MISS = 1.05f;

    /** How many more leaves than it keeps a walk may follow, while they are near misses. */
    private static final int PATIENCE = 32;

    /** The best accepted leaves so far, worst on top. */
    final Heap best = new Heap();

    /** Inner nodes not yet opened, and leaves whose links are not yet followed. Keys are complemented: best on top. */
    final Heap closedNodes = new Heap();

    private final Heap unwalked = new Heap();

    /** Nodes that an insert opened out of turn. */
    private final IntArrayList path = new IntArrayList();

    private final Visited visited = new Visited();
    private final Batch batch = new Batch();
    private int[] wide = {};

    int comparisons;
    private int keep;

    /** While it lasts, a walk also follows near misses. */
    private int patience;

    private @Nullable IntPredicate accept;
    private @Nullable IntConsumer onOpen;

    private SearchState() {}

    static SearchState borrow() {
        for (int i = 0; i < POOL.length(); i++) {
            SearchState search = POOL.get(i);
            if (search != null && POOL.compareAndSet(i, search, null)) {
                return search;
            }
        }
        return new SearchState();
    }

    @Override
    public void close() {
        comparisons = 0;
        accept = null;
        onOpen = null;
        batch.release();
        int slot = 0;
        while (slot < POOL.length() && !POOL.compareAndSet(slot, null, this)) {
            slot++;
        }
    }

    /** A wide vector to scribble on. */
    int[] wide(Shape shape) {
        if (wide.length != Codes.width(shape.dimensions)) {
            wide = new int[Codes.width(shape.dimensions)];
        }
        return wide;
    }

    /** Starts at the root, to find so many leaves. */
    void start(Shape shape, int keep, @Nullable IntPredicate accept, @Nullable IntConsumer onOpen) {
        this.keep = keep;
        this.accept = accept;
        this.onOpen = onOpen;
        patience = 0;
        best.clear();
        path.clear();
        unwalked.clear();
        closedNodes.clear();
        closedNodes.push(~Heap.key(1, Hierarchy.ROOT));
        visited.reset(shape.lastLeaf);
    }

    /** Compares the routing codes of a node's children with a query. The result holds until the next call. */
    Batch routes(Shape shape, InnerNode node, int[] query) {
        batch.count = 0;
        for (int i = 0; i < node.count; i++) {
            int child = node.children[i];
            batch.add(
                    child,
                    child >= 0 ? shape.leaves.get(child) : shape.node(child).routingCode());
        }
        scoreBatch(query);
        return batch;
    }

    /**
     * Lets the walk go on through leaves that only just miss. It is a query in a sparse region that has near misses,
     * and that needs them; an easy query costs nothing more.
     */
    void followNearMisses() {
        patience = keep + PATIENCE;
    }

    /** Opens nodes, best first, until so many comparisons are spent and enough leaves are found, or none is left. */
    void openNodes(Shape shape, int[] query, int budget, int leaves) {
        while (closedNodes.size() > 0 && (comparisons < budget || best.size() < leaves)) {
            int id = Heap.node(~closedNodes.pop());
            if (!path.contains(id)) {
                open(shape, id, query);
            }
        }
    }

    /** Opens a node out of turn, and returns its children's scores, which hold until the next call. */
    Batch stepInto(Shape shape, int id, int[] query) {
        path.add(id);
        open(shape, id, query);
        return batch;
    }

    void open(Shape shape, int id, int[] query) {
        if (onOpen != null) {
            onOpen.accept(id);
        }
        InnerNode node = shape.node(id);
        batch.count = 0;
        for (int i = 0; i < node.count; i++) {
            int child = node.children[i];
            if (child < 0 || visited.add(child)) {
                batch.add(child, shape.code(child));
            }
        }
        scoreBatch(query);
        for (int i = 0; i < batch.count; i++) {
            int child = batch.ids[i];
            if (child >= 0) {
                meet(child, batch.scores[i]);
            } else {
                closedNodes.push(~Heap.key(shape.node(child).promise(batch.scores[i]), child));
            }
        }
    }

    /** Starts the walk at a given leaf. */
    void enterAt(Shape shape, int leaf, int[] query) {
        if (visited.add(leaf)) {
            comparisons++;
            meet(leaf, Codes.cosine(shape.leaves.get(leaf), query));
        }
    }

    /** Follows links until no leaf that is left could improve the result. Returns false if the budget ran out first. */
    boolean walk(Shape shape, Links links, int[] query, int budget) {
        while (hasLead()) {
            if (comparisons > budget) {
                return false;
            }
            int known = visited.size();
            for (int i = 0; i < STRIDE && hasLead(); i++) {
                int[] row = links.row(Heap.node(~unwalked.pop()));
                visited.addAll(row, Links.FIRST, Links.count(row));
                patience--;
            }
            meetNew(shape, known, query);
        }
        return true;
    }

    private void meetNew(Shape shape, int known, int[] query) {
        batch.count = 0;
        for (int i = known; i < visited.size(); i++) {
            int leaf = visited.get(i);
            int[] code = shape.leaves.find(leaf);
            if (code != null) {
                batch.add(leaf, code);
            }
        }
        scoreBatch(query);
        for (int i = 0; i < batch.count; i++) {
            meet(batch.ids[i], batch.scores[i]);
        }
    }

    private boolean hasLead() {
        if (unwalked.size() == 0) {
            return false;
        }
        long key = ~unwalked.top();
        return best.size() < keep || key >= best.top() || isNearMiss(Heap.score(key));
    }

    /** Compares distances and not cosines, so that it means the same whatever range an embedder's cosines have. */
    private boolean isNearMiss(float score) {
        return patience > 0 && 1 - score < NEAR_MISS * (1 - Heap.score(best.top()));
    }

    private void scoreBatch(int[] query) {
        batch.score(query);
        comparisons += batch.count;
    }

    private void meet(int leaf, float score) {
        long key = Heap.key(score, leaf);
        if (best.size() < keep || key > best.top()) {
            unwalked.push(~key);
            if (accept == null || accept.test(leaf)) {
                best.offer(key, keep);
            }
        } else if (isNearMiss(score)) {
            unwalked.push(~key);
        }
    }
}
