package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The two ways of getting nearer to a query: opening the most promising inner node, and following the links of the best
 * leaf. Both go by {@link Guesses}, and {@link #check} then compares the codes of the leaves that may be the nearest.
 */
final class Walk {
    /** The links of so many leaves are followed in one step, so that more cache misses overlap. */
    private static final int STRIDE = 8;

    /** A small tree has few misses to hide, and a shorter stride wastes fewer comparisons. */
    private static final int SMALL_STRIDE = 2;

    /** So many nodes of a large tree are opened in one step. */
    private static final int NODES = 2;

    /** A near miss is at most this many times as far from the query as the worst leaf that is kept. */
    private static final float NEAR_MISS = 1.05f;

    /** How many more leaves than it keeps a walk may follow, while they are near misses. */
    private static final int PATIENCE = 40;

    /** Below every cosine and every guess at one, and above {@link Guesses#SPENT}. */
    private static final float ANY = -Float.MAX_VALUE;

    /** The accepted leaves with the best guesses so far, worst on top. */
    final Heap best = new Heap();

    /** Inner nodes not yet opened, and leaves whose links are not yet followed. Keys are complemented: best on top. */
    final Heap closedNodes = new Heap();

    private final Heap unwalked = new Heap();

    /** The accepted leaves whose codes were compared, as keys, and the best of them. */
    private final LongArrayList checked = new LongArrayList();

    final Heap nearest = new Heap();

    /** Nodes that an insert opened out of turn. */
    private final IntArrayList path = new IntArrayList();

    private final SearchState search;
    private final Guesses guesses;
    private final Batch inner;
    private final int[] step = new int[STRIDE];
    private int[] query = {};
    private int keep;

    /** While it lasts, a walk also follows near misses. */
    private int patience;

    /** How many times its doubt a guess may fall short, and still be followed. */
    private float caution;

    /** A leaf with a lower guess leads nowhere. */
    private float bar;

    private @Nullable IntPredicate accept;
    private @Nullable IntConsumer onOpen;

    @SuppressWarnings("UnusedVariable") // Keeps the prefetching reads from being optimized away.
    private int prefetched;

    Walk(SearchState search) {
        this.search = search;
        guesses = new Guesses(search);
        inner = new Batch(search);
    }

    /** Starts at the root, to find so many leaves. */
    void start(Shape shape, int[] query, int keep, boolean maySketch) {
        this.query = query;
        this.keep = keep;
        patience = 0;
        bar = ANY;
        best.clear();
        checked.clear();
        nearest.clear();
        path.clear();
        unwalked.clear();
        closedNodes.clear();
        closedNodes.push(~Heap.key(1, Hierarchy.ROOT));
        guesses.start(shape, query, maySketch);
    }

    /** Keeps only the leaves that pass a filter, and reports each node that it opens. */
    void observe(@Nullable IntPredicate accept, @Nullable IntConsumer onOpen) {
        this.accept = accept;
        this.onOpen = onOpen;
    }

    boolean sketched() {
        return guesses.sketched();
    }

    void release() {
        observe(null, null);
    }

    /**
     * Lets the walk go on through leaves that only just miss. It is a query in a sparse region that has near misses,
     * and that needs them; an easy query costs nothing more.
     */
    void followNearMisses(float caution) {
        this.caution = caution;
        patience = keep + PATIENCE;
    }

    /** Keeps more leaves from now on, and takes up those again that were too far for fewer. */
    void widen(int keep) {
        this.keep = keep;
        followNearMisses(caution);
        best.clear();
        unwalked.clear();
        bar = ANY;
        for (int i = 0; i < checked.size(); i++) {
            meet(Heap.node(checked.getLong(i)), Heap.score(checked.getLong(i)));
        }
        meetFrom(0);
    }

    /** Opens nodes, best first, until so many comparisons are spent and enough leaves are found, or none is left. */
    void openNodes(Shape shape, int budget, int leaves) {
        int atOnce = guesses.sketched() ? NODES : 1;
        while (closedNodes.size() > 0 && (search.comparisons < budget || best.size() < leaves)) {
            int count = 0;
            int sum = 0;
            while (count < atOnce && closedNodes.size() > 0) {
                step[count] = Heap.node(~closedNodes.pop());
                count += path.contains(step[count]) ? 0 : 1;
            }
            for (int i = 0; i < count; i++) {
                sum += shape.node(step[i]).children.length;
            }
            prefetched = sum;
            open(shape, step, count);
        }
    }

    void open(Shape shape, int[] ids, int count) {
        inner.count = 0;
        for (int n = 0; n < count; n++) {
            if (onOpen != null) {
                onOpen.accept(ids[n]);
            }
            InnerNode node = shape.node(ids[n]);
            for (int i = 0; i < node.count; i++) {
                if (node.children[i] >= 0) {
                    guesses.leaves.add(node.children[i]);
                } else {
                    inner.add(node.children[i]);
                }
            }
        }
        meetFrom(guesses.guessNew(shape));
        guesses.guessInner(shape, inner);
        for (int i = 0; i < inner.count; i++) {
            float score = inner.scores[i];
            closedNodes.push(
                    ~Heap.key(sketched() ? score : shape.node(inner.ids[i]).promise(score), inner.ids[i]));
        }
    }

    /** Opens a node out of turn. */
    void stepInto(Shape shape, int id) {
        path.add(id);
        step[0] = id;
        open(shape, step, 1);
    }

    /** Steps into a node before any walk, and returns the cosines of those children that may be its nearest. */
    Batch likeliestChildren(Shape shape, InnerNode node) {
        int known = guesses.leaves.size();
        stepInto(shape, node.id);
        Batch children = search.batch;
        children.count = 0;
        float highest = ANY;
        for (int i = 0, leaf = known, at = 0; i < node.count; i++) {
            int child = node.children[i];
            children.add(child);
            float score = child >= 0 ? guesses.scores[leaf++] : inner.scores[at++];
            children.scores[i] = child < 0 && sketched() ? shape.node(child).cosine(score) : score;
            highest = Math.max(highest, children.scores[i]);
        }
        if (!sketched()) {
            return children;
        }
        float least = highest - guesses.doubt(highest);
        children.count = 0;
        for (int i = 0; i < node.count; i++) {
            if (children.scores[i] >= least) {
                children.add(node.children[i]);
            }
        }
        children.score(shape, query);
        return children;
    }

    /** Meets leaves that are known to be worth a look. Those that are not in the tree are passed over. */
    void enterAt(Shape shape, int... leaves) {
        for (int leaf : leaves) {
            if (leaf >= 0 && leaf <= shape.lastLeaf) {
                guesses.leaves.add(leaf);
            }
        }
        meetFrom(guesses.guessNew(shape));
    }

    /** Follows links until no leaf that is left could improve the result. Returns false if the budget ran out first. */
    boolean follow(Shape shape, int budget) {
        LeafTable table = shape.leaves;
        while (hasLead()) {
            if (search.comparisons > budget) {
                return false;
            }
            int count = 0;
            int sum = 0;
            for (int stride = guesses.sketched() ? STRIDE : SMALL_STRIDE; count < stride && hasLead(); count++) {
                step[count] = table.place(Heap.node(~unwalked.pop()));
            }
            patience -= count;
            for (int i = 0; i < count; i++) {
                sum += table.prefetchTargets(step[i]);
            }
            prefetched = sum;
            for (int i = 0; i < count; i++) {
                int[] targets = table.targets(step[i]);
                int row = LeafTable.linksAt(step[i]);
                guesses.leaves.addAll(targets, row, Links.count(targets, row));
            }
            meetFrom(guesses.guessNew(shape));
        }
        return true;
    }

    private boolean hasLead() {
        return unwalked.size() > 0 && Heap.score(~unwalked.top()) >= bar;
    }

    private void meetFrom(int index) {
        float[] scores = guesses.scores;
        for (int i = index, end = guesses.leaves.size(); i < end; i++) {
            if (scores[i] >= bar) {
                meet(guesses.leaves.get(i), scores[i]);
            }
        }
        raiseBar();
    }

    private void meet(int leaf, float score) {
        long key = Heap.key(score, leaf);
        boolean better = best.size() < keep || key > best.top();
        // Among equal vectors every leaf ties with the bar, and none leads any further.
        if (better || patience > 0) {
            unwalked.push(~key);
        }
        if (better && (accept == null || accept.test(leaf))) {
            best.offer(key, keep);
            raiseBar();
        }
    }

    /** A near miss goes by distances and not cosines, so that it means the same whatever range an embedder has. */
    private void raiseBar() {
        if (best.size() >= keep) {
            float worst = Heap.score(best.top());
            bar = patience > 0 ? Math.min(worst, 1 - NEAR_MISS * (1 - worst) - caution * guesses.doubt(worst)) : worst;
        }
    }

    /**
     * Makes {@link #nearest} the best k by their codes. It compares the leaves with the best k guesses, and then those
     * whose guess falls short of the k-th cosine by less than so many times its doubt. Only {@link #widen} may follow.
     */
    void check(Shape shape, int k, float doubts) {
        if (!guesses.sketched()) {
            nearest.clear();
            best.moveTo(nearest, k);
            return;
        }
        if (nearest.size() < k) {
            while (best.size() > k) {
                best.pop();
            }
            checkFrom(shape, k, best.size() < k ? ANY : Heap.score(best.top()));
        }
        if (nearest.size() == k && doubts > 0) {
            float last = Heap.score(nearest.top());
            checkFrom(shape, k, last - doubts * guesses.doubt(last));
        }
    }

    private void checkFrom(Shape shape, int k, float least) {
        Batch batch = search.batch;
        batch.count = 0;
        float[] scores = guesses.scores;
        for (int i = 0, end = guesses.leaves.size(); i < end; i++) {
            if (scores[i] >= least && (accept == null || accept.test(guesses.leaves.get(i)))) {
                batch.add(guesses.leaves.get(i));
                scores[i] = Guesses.SPENT;
            }
        }
        batch.score(shape, query);
        for (int i = 0; i < batch.count; i++) {
            long key = Heap.key(batch.scores[i], batch.ids[i]);
            checked.add(key);
            nearest.offer(key, k);
        }
    }
}
