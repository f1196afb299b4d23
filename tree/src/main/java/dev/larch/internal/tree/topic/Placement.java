package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;

/** MemTree's insert: descend while the most similar child is similar enough, then attach or pair up. */
final class Placement {
    /**
     * A subject's cosine with a centroid, which still has its speakers in it, is about this share of a plain one. At the
     * root it is asked for less, so that the first level does not fill up with single turns between regroups.
     */
    private static final double DEEPER_SCALE = 0.6;

    private static final double FIRST_SCALE = 0.25;

    /** What a child gains in cosine by holding the turn that a new one surely goes on from. */
    private static final double PULL = 0.3;

    private final Shape shape;
    private final TopicRule rule;

    Placement(Shape shape, TopicRule rule) {
        this.shape = shape;
        this.rule = rule;
    }

    /** Descends with a new leaf's vector, and returns the inner node to attach it to or the leaf to pair it with. */
    int choose(int[] query, SearchState search) {
        return descend(
                node -> rule.balanced()
                        ? search.walk.likeliestChildren(shape, node)
                        : search.batch.routes(shape, node, query),
                this::threshold);
    }

    /** The same for a turn, which descends with its subject and is drawn to a leaf by a tie, which is 1 if it is sure. */
    int choose(int[] subject, int drawnTo, double tie, SearchState search) {
        IntArrayList path = new IntArrayList();
        for (int node = drawnTo; node != Hierarchy.NONE; node = shape.parent(node)) {
            path.add(node);
        }
        return descend(
                node -> {
                    Batch children = search.batch.routes(shape, node, subject);
                    for (int i = 0; i < children.count; i++) {
                        // A turn joins the group of the one before it; pairing each with the last would make chains.
                        boolean drawn =
                                path.contains(children.ids[i]) && (children.ids[i] < 0 || node.id == Hierarchy.ROOT);
                        children.scores[i] += drawn ? (float) (PULL * tie) : 0;
                    }
                    return children;
                },
                depth -> rule.threshold(depth, shape.root().height) * (depth == 0 ? FIRST_SCALE : DEEPER_SCALE));
    }

    private int descend(Function<InnerNode, Batch> compare, IntToDoubleFunction threshold) {
        InnerNode node = shape.root();
        for (int depth = 0; node.count > 0; depth++) {
            Batch children = compare.apply(node);
            int best = mostSimilar(children);
            int child = children.ids[best];
            boolean full = rule.balanced() && node.count >= Shape.MAX_CHILDREN;
            if (!full
                    && !(children.scores[best] >= threshold.applyAsDouble(depth) && (child < 0 || mayExpand(depth)))) {
                break;
            }
            if (child >= 0) {
                return child;
            }
            node = shape.node(child);
        }
        return node.id;
    }

    /** Hangs a leaf at its chosen place, and returns the lowest node that was there before and now holds it. */
    InnerNode attach(int leaf, int place, int[] wide) {
        InnerNode holder = shape.node(place < 0 ? place : shape.parent(place));
        if (place < 0) {
            shape.adopt(holder, leaf);
        } else {
            holder.drop(place);
            shape.adopt(holder, shape.group(new int[] {place, leaf}, wide).id);
        }
        shape.countIn(leaf, holder, wide);
        return holder;
    }

    /** Ties go to the smaller child, so that equal vectors spread out. */
    private int mostSimilar(Batch children) {
        int best = 0;
        for (int i = 1; i < children.count; i++) {
            float lead = children.scores[i] - children.scores[best];
            if (lead > 0 || (lead == 0 && shape.size(children.ids[i]) < shape.size(children.ids[best]))) {
                best = i;
            }
        }
        return best;
    }

    /**
     * Some embedders give unrelated texts a cosine of 0.8. The balanced rule therefore measures from the cosine of a
     * typical pair, which is about what subtracting the mean vector would do, once there are enough leaves to tell.
     */
    private double threshold(int depth) {
        InnerNode root = shape.root();
        double threshold = rule.threshold(depth, root.height);
        if (!rule.balanced() || root.size <= Shape.SMALL) {
            return threshold;
        }
        double typical = root.coherence * root.coherence;
        return typical + (1 - typical) * threshold;
    }

    private boolean mayExpand(int depth) {
        return !rule.balanced() || depth <= 1 + shape.levels() / 8;
    }
}
