package dev.larch.internal.tree.topic;

/**
 * How a leaf finds its place. It descends from a node at depth d into the most similar child if their cosine reaches
 * θ(d) = θ0·exp(λ·d/maxDepth), where maxDepth is the tree's depth before the insert.
 *
 * @param balanced whether to bound width and depth, adapt the thresholds to the embedder and regroup; if not, this is
 *     MemTree's rule as published
 * @param theta0 the threshold at the root
 * @param lambda how fast the threshold rises with depth
 */
public record TopicRule(boolean balanced, double theta0, double lambda) {
    /** The default. */
    public static final TopicRule BALANCED = new TopicRule(true, 0.4, 0.5);

    /** MemTree's rule with its usual constants. */
    public static final TopicRule PUBLISHED = new TopicRule(false, 0.4, 0.5);

    public TopicRule {
        if (!(theta0 >= -1 && theta0 <= 1)) {
            throw new IllegalArgumentException("theta0 is a cosine from -1 to 1, but was " + theta0);
        }
        if (!Double.isFinite(lambda)) {
            throw new IllegalArgumentException("lambda must be a finite number, but was " + lambda);
        }
    }

    double threshold(int depth, int maxDepth) {
        return theta0 * StrictMath.exp(lambda * depth / Math.max(1, maxDepth));
    }
}
