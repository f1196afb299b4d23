package dev.larch.internal.recall.source;

import dev.larch.internal.recall.question.SessionRange;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;

/** Finds conversations by their number. Facts that were stored alone make no conversation. */
record SessionOrder(SearchContext search) {
    IntList find(SessionRange range) {
        ReadOnlyTimeTree timeline = search.space.timeline();
        int step = range.backwards() ? -1 : 1;
        int session = Hierarchy.ROOT;
        while (!timeline.isSession(session)) {
            int[] children = timeline.children(session);
            session = children[range.backwards() ? children.length - 1 : 0];
        }
        IntList inOrder = new IntArrayList();
        for (;
                session != Hierarchy.NONE && inOrder.size() <= range.last();
                session = timeline.adjacentSession(session, step)) {
            search.timeNodes++;
            if (timeline.start(session) <= search.scope.now()
                    && search.space.isTurn(Leaves.sample(timeline, session, 1).getInt(0))) {
                inOrder.add(session);
            }
        }
        // The session that is going on has the question itself, and is not "last time".
        boolean goingOn = range.backwards()
                && inOrder.size() > 1
                && search.scope.now() - timeline.end(inOrder.getInt(0))
                        <= search.space.settings().gap();
        int from = Math.max(0, range.first() - (goingOn ? 0 : 1));
        int to = Math.max(1, range.last() + (goingOn ? 1 : 0));
        return inOrder.subList(Math.min(from, inOrder.size()), Math.min(to, inOrder.size()));
    }
}
