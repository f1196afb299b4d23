package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.vector.Codes;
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
final class Search implements AutoCloseable {
    private static final AtomicReferenceArray<@Nullable Search> POOL =
            new AtomicReferenceArray<>(2 * Runtime.getRuntime().availableProcessors());

    /** The best accepted leaves so far, worst on top. */
    final Heap best = new Heap();

    /** Inner nodes not yet opened, and leaves whose links are not yet followed. Keys are complemented: best on top. */
    final Heap closedNodes = new Heap();

    private final Heap unwalked = new Heap();
    private final Visited visited = new Visited();
    private final Batch batch = new Batch();
    private int[] wide = {};

    int comparisons;
    private int keep;
    private @Nullable IntPredicate accept;
    private @Nullable IntConsumer onOpen;

    private Search() {}

    static Search borrow() {
        for (int i = 0; i < POOL.length(); i++) {
            Search search = POOL.get(i);
            if (search != null && POOL.compareAndSet(i, search, null)) {
                return search;
            }
        }
        return new Search();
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
        best.clear();
        unwalked.clear();
        closedNodes.clear();
        closedNodes.push(~Heap.key(1, Hierarchy.ROOT));
        visited.reset(shape.lastLeaf);
    }

    /** Compares the routing codes of a node's children with a query. The result holds until the next call. */
    Batch childrenOf(Shape shape, Node node, int[] query) {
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

    /** Opens nodes, best first, until so many comparisons are spent and enough leaves are found, or none is left. */
    void openNodes(Shape shape, int[] query, int budget, int leaves) {
        while (closedNodes.size() > 0 && (comparisons < budget || best.size() < leaves)) {
            open(shape, Heap.node(~closedNodes.pop()), query);
        }
    }

    void open(Shape shape, int id, int[] query) {
        if (onOpen != null) {
            onOpen.accept(id);
        }
        Node node = shape.node(id);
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
                Node inner = shape.node(child);
                closedNodes.push(~Heap.key(batch.scores[i] * inner.coherence + inner.reach, child));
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
        while (unwalked.size() > 0 && (best.size() < keep || ~unwalked.top() >= best.top())) {
            if (comparisons > budget) {
                return false;
            }
            int[] row = links.row(Heap.node(~unwalked.pop()));
            batch.count = 0;
            for (int i = 0; i < Links.count(row); i++) {
                int leaf = Links.target(row, i);
                int[] code = visited.add(leaf) ? shape.leaves.find(leaf) : null;
                if (code != null) {
                    batch.add(leaf, code);
                }
            }
            scoreBatch(query);
            for (int i = 0; i < batch.count; i++) {
                meet(batch.ids[i], batch.scores[i]);
            }
        }
        return true;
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
        }
    }
}
