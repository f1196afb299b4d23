package dev.larch.internal.recall;

import dev.larch.LarchException;
import dev.larch.Node;
import dev.larch.Tree;
import dev.larch.Walker;
import dev.larch.internal.recall.source.TimeTraversal;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.state.Scope;
import dev.larch.internal.summary.Lines;
import dev.larch.internal.summary.NodeCopy;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import dev.larch.internal.tree.topic.Found;
import dev.larch.internal.tree.topic.Probe;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A user's walker on its way through the time tree. The lock is held for each look, and never while it chooses. */
final class GuidedWalk {
    private static final int MOST_MOVES = 64;

    private static final int MOST_VISITS = 3;

    /**
     * Where a walk went, and whether it believes in where it stopped.
     *
     * @param advice whether it only advises the ordinary ranking
     */
    record End(List<Integer> path, boolean found, boolean advice) {
        /** Where it stopped, if that is still there and narrows anything down. */
        Optional<Integer> goal(Scope scope) {
            return Optional.of(path.get(path.size() - 1))
                    .filter(node -> found
                            && node != Hierarchy.ROOT
                            && scope.state().timeline().contains(node));
        }

        Found best(Scope scope, Probe probe, int depth) {
            ReadOnlyTimeTree tree = scope.state().timeline();
            Int2DoubleMap cosines = new Int2DoubleOpenHashMap();
            int last = path.get(path.size() - 1);
            if (found && last < 0 && tree.contains(last)) {
                Found under = probe.nearest(depth, 0, leaf -> Leaves.isUnder(tree, leaf, last) && scope.test(leaf));
                IntStream.range(0, under.size()).forEach(i -> cosines.put(under.nodes()[i], under.scores()[i]));
            }
            for (int node : path) {
                if (node >= 0 && tree.contains(node) && scope.test(node)) {
                    cosines.put(node, probe.cosine(node));
                }
            }
            return TimeTraversal.best(cosines, depth);
        }
    }

    private record Standing(String query, Node node, List<Walker.Move> possible, List<Walker.Move> moves)
            implements Walker.Position {}

    private final String question;
    private final Lines lines;
    private final List<Integer> path = new ArrayList<>();
    private final List<Walker.Move> moves = new ArrayList<>();
    private final Map<Walker.Move, Integer> exits = new EnumMap<>(Walker.Move.class);
    private int at = Hierarchy.ROOT;

    GuidedWalk(String question, Lines lines) {
        this.question = question;
        this.lines = lines;
    }

    /** {@code looking} runs a reader on the space's present scope. */
    End run(Function<Function<Scope, Walker.Position>, Walker.Position> looking, Walker walker) {
        Walker.Position position = looking.apply(this::look);
        while (moves.size() < MOST_MOVES) {
            Walker.Move move = walker.next(position);
            if (move == Walker.Move.ENOUGH || move == Walker.Move.NOT_FOUND) {
                return new End(path, move == Walker.Move.ENOUGH, false);
            }
            moves.add(move);
            at = exits.getOrDefault(move, at);
            position = looking.apply(this::look);
        }
        return new End(path, true, false);
    }

    /** As {@link #run}, for a language model, which may go in circles, wander until the moves run out, or fail. */
    End advise(Function<Function<Scope, Walker.Position>, Walker.Position> looking, Walker walker) {
        try {
            End end = run(
                    looking,
                    position -> Collections.frequency(path, at) >= MOST_VISITS
                            ? Walker.Move.NOT_FOUND
                            : walker.next(position));
            return new End(path, end.found() && moves.size() < MOST_MOVES, true);
        } catch (LarchException e) {
            if (e.reason() != LarchException.Reason.MODEL) {
                throw e;
            }
            System.getLogger("dev.larch")
                    .log(System.Logger.Level.WARNING, "A recall went without its walker: {0}", e.getMessage());
            return new End(path, false, true);
        }
    }

    /** A write may have taken the node away since the last look; the walk then goes on from the root. */
    private Walker.Position look(Scope scope) {
        ReadOnlyTimeTree tree = scope.state().timeline();
        if (!tree.contains(at) || (at >= 0 && !scope.test(at))) {
            at = Hierarchy.ROOT;
        }
        path.add(at);
        exits.clear();
        int lowest = tree.lowestEqual(at);
        exit(Walker.Move.DOWN, lowest == at ? NodeCopy.children(scope, Tree.TIME, at) : new int[] {lowest}, 0);
        if (at != Hierarchy.ROOT) {
            int[] siblings = NodeCopy.children(scope, Tree.TIME, tree.parent(at));
            int index = IntArrayList.wrap(siblings).indexOf(at);
            exit(Walker.Move.LEFT, siblings, index - 1);
            exit(Walker.Move.RIGHT, siblings, index + 1);
            if (tree.isSession(at)) {
                exit(Walker.Move.LEFT, new int[] {tree.adjacentSession(at, -1)}, 0);
                exit(Walker.Move.RIGHT, new int[] {tree.adjacentSession(at, 1)}, 0);
            }
            exits.put(Walker.Move.UP, tree.parent(at));
            exits.put(Walker.Move.ROOT, Hierarchy.ROOT);
        }
        List<Walker.Move> possible = Stream.concat(
                        exits.keySet().stream(), Stream.of(Walker.Move.ENOUGH, Walker.Move.NOT_FOUND))
                .toList();
        return new Standing(question, NodeCopy.of(scope, lines, Tree.TIME, at), possible, List.copyOf(moves));
    }

    private void exit(Walker.Move move, int[] nodes, int index) {
        if (index >= 0 && index < nodes.length && nodes[index] != Hierarchy.NONE) {
            exits.put(move, nodes[index]);
        }
    }
}
