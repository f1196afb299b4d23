package dev.larch;

/** A space's two trees. Every searchable memory is a leaf of both. */
public enum Tree {
    /** Groups by meaning, as MemTree does. */
    TOPIC,
    /** Groups turns into segments, sessions and longer spans, as HAT does. */
    TIME
}
