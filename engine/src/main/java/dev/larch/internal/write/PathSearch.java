package dev.larch.internal.write;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Looks for a path from both of its ends, a link at a time. It stops when either side runs out, so joining a short
 * chain to a long one costs only the short one.
 */
final class PathSearch {
    private final Function<String, Stream<String>> neighbours;
    private final Set<String> seen = new HashSet<>();
    private final Deque<Iterator<String>> pending = new ArrayDeque<>();

    private PathSearch(String start, Function<String, Stream<String>> neighbours) {
        this.neighbours = neighbours;
        visit(start);
    }

    static boolean exists(
            String from,
            String to,
            Function<String, Stream<String>> targets,
            Function<String, Stream<String>> sources) {
        PathSearch forwards = new PathSearch(from, targets);
        PathSearch backwards = new PathSearch(to, sources);
        while (!forwards.pending.isEmpty() && !backwards.pending.isEmpty()) {
            backwards.step();
            forwards.step();
        }
        return forwards.seen.contains(to) || backwards.seen.contains(from);
    }

    private void step() {
        if (pending.element().hasNext()) {
            visit(pending.element().next());
        } else {
            pending.pop();
        }
    }

    private void visit(String id) {
        if (seen.add(id)) {
            pending.push(neighbours.apply(id).iterator());
        }
    }
}
