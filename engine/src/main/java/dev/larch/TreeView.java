package dev.larch;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A live, read-only view of a tree. Writes reshape the tree, so an inner node's id is only good for a while. */
public interface TreeView {
    /** The root. */
    Node root();

    /** The node of this id, if it is still there. */
    Optional<Node> node(String id);

    /** A node's children: largest first in the topic tree, and in order in the time tree. */
    List<Node> children(String id);

    /** The current memories under a node, in time order. They are read as the stream advances. */
    Stream<Memory> sources(String id);

    /** One page of {@link #sources(String)}, as {@link MemorySpace#list(Filter, String, int)} has it. */
    default Page sources(String id, String cursor, int limit) {
        throw new UnsupportedOperationException("This implementation of TreeView has no pages.");
    }

    /**
     * The number of {@link #sources(String)}. Unlike {@link Node#size}, it counts a long memory once and leaves out what
     * is retired, and so takes time in proportion to that size.
     */
    default int memoryCount(String id) {
        return (int) sources(id).count();
    }

    /** The number of steps from the root to the deepest leaf. */
    int depth();

    /** The most children that any node has. */
    int maxChildren();
}
