package dev.larch.internal.recall.score;

import dev.larch.Signal;
import dev.larch.Tree;
import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.tree.Hierarchy;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The summaries that a model has written of what an overview is about. The built-in ones only quote what it quotes. */
public final class WrittenSummaries {
    private static final int MOST = 4;
    private static final int BEST = 20;
    /** Under a filter, every leaf of a node must be tested before its summary may be shown. */
    private static final int MOST_TESTED = 8_192;

    private WrittenSummaries() {}

    /** For a whole span its largest parts, and for a subject the nodes above the best of the ranked memories. */
    public static List<Candidate> of(SearchContext search, List<Candidate> ranked) {
        Stream<Candidate> nodes = search.wantsWholeSpan()
                ? search.span
                        .nodes()
                        .intStream()
                        .filter(node -> node < 0)
                        .mapToObj(node -> new Candidate(Tree.TIME, node))
                        .sorted(Comparator.comparingInt(
                                node -> -search.space.timeline().size(node.node)))
                : above(search.space, ranked.subList(0, Math.min(BEST, ranked.size())));
        return nodes.filter(node -> isWritten(search.scope, node)).limit(MOST).toList();
    }

    /** The segments and topics that the best matches make up a good part of, those with the most of them first. */
    private static Stream<Candidate> above(SpaceView space, List<Candidate> best) {
        return Stream.of(Tree.values())
                .flatMap(tree -> best.stream()
                        .collect(Collectors.groupingBy(
                                memory -> space.tree(tree).parent(memory.node),
                                LinkedHashMap::new,
                                Collectors.counting()))
                        .entrySet()
                        .stream()
                        .filter(parent -> parent.getValue() > 1
                                && 4 * parent.getValue() >= space.tree(tree).size(parent.getKey()))
                        .map(parent -> {
                            Candidate node = new Candidate(tree, parent.getKey());
                            node.add(
                                    tree == Tree.TOPIC ? Signal.TOPIC : Signal.SESSION,
                                    parent.getValue().doubleValue());
                            return node;
                        }))
                .sorted(Candidate.BEST_FIRST);
    }

    private static boolean isWritten(Scope scope, Candidate node) {
        Hierarchy tree = scope.state().tree(node.tree);
        int inner = node.node;
        while (tree.children(inner).length == 1 && tree.children(inner)[0] < 0) {
            inner = tree.children(inner)[0];
        }
        return !scope.past()
                && scope.state().summaries(node.tree).prose().servable(inner, scope.now()) != null
                && !scope.state().summaries(node.tree).isDoubted(inner, scope.now())
                && (!scope.narrowed()
                        || (tree.size(inner) <= MOST_TESTED
                                && Leaves.all(tree, inner).intStream().allMatch(scope)));
    }
}
