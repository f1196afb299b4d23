package dev.larch.internal.tree.time;

/** Tells the time tree where the subject changes. */
public interface Continuity {
    /** How well a leaf and those after it go on from those before it in its session. Below zero, the subject is new. */
    double at(int leaf);
}
