package dev.larch;

import java.util.List;

/**
 * Walks the time tree from its root with HAT's moves, for {@link Query.Builder#walker}. A walk ends after 64 moves at
 * the latest. Its hits are the best memories under the node where it ended, and the leaves that it visited.
 */
@FunctionalInterface
public interface Walker {
    /** One step of a walk. A move that leads nowhere leaves the walker where it is. */
    enum Move {
        /** To the parent. */
        UP,
        /** To the first child. */
        DOWN,
        /** To the previous sibling. */
        LEFT,
        /** To the next sibling. */
        RIGHT,
        /** Back to the root. */
        ROOT,
        /** Stop: this node answers the query. */
        ENOUGH,
        /** Stop: the tree does not answer the query. */
        NOT_FOUND
    }

    /** Chooses the next move. */
    Move next(Position position);

    /** Where a walk stands. */
    interface Position {
        /** The query's text. */
        String query();

        /** The node that the walker is at. */
        Node node();

        /** The moves that are possible here. */
        List<Move> possible();

        /** The moves made so far. */
        List<Move> moves();
    }
}
