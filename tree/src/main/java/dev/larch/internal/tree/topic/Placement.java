package dev.larch.internal.tree.topic;

/** MemTree's insert: descend while the most similar child is similar enough, then attach or pair up. */
final class Placement {
    private final Shape shape;
    private final TopicRule rule;

    Placement(Shape shape, TopicRule rule) {
        this.shape = shape;
        this.rule = rule;
    }

    /** Hangs a leaf in the tree and returns the lowest node that was there before and now holds it. */
    Node place(int leaf, int[] query, Search search) {
        Node node = shape.root();
        for (int depth = 0; node.count > 0; depth++) {
            Batch children = search.childrenOf(shape, node, query);
            int best = mostSimilar(children);
            int child = children.ids[best];
            boolean full = rule.balanced() && node.count >= Shape.MAX_CHILDREN;
            if (!full && !(children.scores[best] >= threshold(depth) && (child < 0 || mayExpand(depth)))) {
                break;
            }
            if (child >= 0) {
                node.drop(child);
                shape.adopt(node, shape.group(new int[] {child, leaf}, search.wide(shape)).id);
                return node;
            }
            node = shape.node(child);
        }
        shape.adopt(node, leaf);
        return node;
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
        Node root = shape.root();
        double threshold = rule.threshold(depth, root.height);
        if (!rule.balanced() || root.size <= Shape.SMALL) {
            return threshold;
        }
        double typical = root.coherence * root.coherence;
        return typical + (1 - typical) * threshold;
    }

    private boolean mayExpand(int depth) {
        int log2 = 31 - Integer.numberOfLeadingZeros(shape.root().size);
        return !rule.balanced() || depth <= 1 + log2 / 8;
    }
}
