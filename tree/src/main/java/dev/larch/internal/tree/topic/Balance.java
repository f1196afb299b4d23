package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.vector.Codes;

/**
 * The bounds of the balanced rule, which hold whatever the vectors are: every node has at most 32 children, and at
 * least 2^(height − 1) leaves. So the depth is at most log2(N) + 1.
 *
 * <p>If a node is too tall while its children are not, only one child can be as tall as that makes it, and replacing
 * this child with its children takes a level off. Any excess of children is then paired up, lowest first. A pair of
 * equal heights is never too tall, and among more than 32 children there is one low enough not to put the level back.
 */
final class Balance {
    private final Shape shape;

    Balance(Shape shape) {
        this.shape = shape;
    }

    static boolean tooTall(InnerNode node) {
        return node.height > 32 - Integer.numberOfLeadingZeros(node.size);
    }

    /** Restores the bounds at a node whose children keep them. */
    void restore(InnerNode node, SearchState search) {
        shape.measureHeight(node);
        while (tooTall(node)) {
            shape.dissolve(shape.node(firstOfHeight(node, node.height - 1)));
            while (node.count > Shape.MAX_CHILDREN) {
                pairLowest(node, search);
            }
            shape.measureHeight(node);
        }
    }

    private void pairLowest(InnerNode node, SearchState search) {
        int height = lowestSharedHeight(node);
        int first = firstOfHeight(node, height);
        int partner = first;
        float best = Float.NEGATIVE_INFINITY;
        for (int i = 0; i < node.count; i++) {
            int child = node.children[i];
            if (child != first && shape.height(child) == height) {
                float similarity = Codes.similarity(shape.code(first), shape.code(child));
                search.comparisons++;
                if (similarity > best) {
                    best = similarity;
                    partner = child;
                }
            }
        }
        node.drop(first);
        node.drop(partner);
        shape.adopt(node, shape.group(new int[] {first, partner}, search.wide(shape)).id);
    }

    private int lowestSharedHeight(InnerNode node) {
        long seen = 0;
        long shared = 0;
        for (int i = 0; i < node.count; i++) {
            long bit = 1L << shape.height(node.children[i]);
            shared |= seen & bit;
            seen |= bit;
        }
        return Long.numberOfTrailingZeros(shared);
    }

    private int firstOfHeight(InnerNode node, int height) {
        int at = 0;
        while (shape.height(node.children[at]) != height) {
            at++;
        }
        return node.children[at];
    }
}
