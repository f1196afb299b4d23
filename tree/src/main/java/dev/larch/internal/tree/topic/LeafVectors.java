package dev.larch.internal.tree.topic;

/** Where a tree fetches full vectors, which it needs only for exact scores. Called from every reading thread. */
@FunctionalInterface
public interface LeafVectors {
    /** The unit vector of a leaf that is in the tree. The tree neither changes nor keeps the array. */
    float[] get(int leaf);
}
