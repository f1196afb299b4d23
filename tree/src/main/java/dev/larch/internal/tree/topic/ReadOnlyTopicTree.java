package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.Hierarchy;

/** All that a reader may ask of a {@link TopicTree}. */
public interface ReadOnlyTopicTree extends Hierarchy {
    int dimensions();

    TopicRule rule();

    /** Prepares a query. The array must not change while the probe is in use. */
    Probe probe(float[] unitQuery);

    /** Up to 32 leaves near a leaf, nearest first. */
    int[] links(int leaf);

    /** The first so many of {@link #links(int)}. */
    int[] links(int leaf, int most);

    /** The approximate unit vector of a leaf, or of the mean of an inner node's leaves. */
    float[] centroid(int node);

    /** The mean of all leaves, which is shorter than a unit vector; zeros for an empty tree. */
    float[] mean();

    /** The cosine of two nodes' {@link #centroid}s. */
    float similarity(int a, int b);

    Pairs pairs();
}
