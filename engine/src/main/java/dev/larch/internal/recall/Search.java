package dev.larch.internal.recall;

import dev.larch.Query;
import dev.larch.Tree;
import dev.larch.internal.life.Decay;
import dev.larch.internal.rank.Ask;
import dev.larch.internal.rank.Ranker;
import dev.larch.internal.rank.Ranking;
import dev.larch.internal.rank.Scored;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.summary.NodeId;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.topic.Probe;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One question's search of a space, from leaves to the best candidates. */
final class Search {
    private static final int SPARE = 20;
    private static final int DESCENT_BEAM = 8;

    private final Scope scope;
    private final SpaceView state;
    private final Query query;
    private final Ask ask;
    private final Probe probe;
    private final Set<NodeId> visited = new LinkedHashSet<>();
    private final @Nullable Decay decay;
    private final Walk.@Nullable End walked;
    private Ranking ranking = new Ranking(List.of(), true, List.of(), 0, 0, 0);
    private long postings;
    private long timeNodes;
    private long comparisons;

    Search(Scope scope, Query query, Ask ask, @Nullable Decay decay, Walk.@Nullable End walked) {
        this.scope = scope;
        this.state = scope.state();
        this.query = query;
        this.ask = ask;
        this.decay = decay;
        this.walked = walked;
        probe = state.topics()
                .probe(ask.question().vector())
                .onVisit(node -> visited.add(new NodeId(Tree.TOPIC, node)));
    }

    /** Whether hits are ranked by their cosine and nothing else. */
    static boolean isPlain(Query query) {
        return query.mode() == Query.Mode.FLAT || query.mode() == Query.Mode.NEAREST;
    }

    /** At most {@code count} candidates, and fewer only if there are no more. */
    List<Candidate> best(int count) {
        if (state.topics().size(Hierarchy.ROOT) == 0) {
            return List.of();
        }
        boolean plain = isPlain(query);
        // Chunks of one memory and repeats of one fact share a place, so the depth that fills k is not known ahead.
        for (int depth = plain && query.view() == Query.View.MEMORIES ? count : count + SPARE; ; depth *= 4) {
            ranking = rank(depth);
            postings += ranking.postings();
            timeNodes += ranking.timeNodes();
            comparisons += ranking.comparisons();
            List<Candidate> memories = memories();
            if (!plain && query.view() != Query.View.SUMMARIES) {
                memories = new Lifecycle(scope, ask, probe, decay).apply(memories, count);
            }
            List<Candidate> all = new ArrayList<>(query.view() == Query.View.SUMMARIES ? List.of() : memories);
            if (query.view() != Query.View.MEMORIES) {
                all.addAll(summaries());
                all.sort(Candidate.BEST_FIRST);
            }
            if (all.size() >= count || ranking.scored().size() < depth) {
                return all.subList(0, Math.min(count, all.size()));
            }
        }
    }

    private Ranking rank(int depth) {
        if (walked != null) {
            walked.path().forEach(node -> visited.add(new NodeId(Tree.TIME, node)));
            return Ranker.byCosine(
                    state, ask, walked.best(scope, probe, depth), walked.path().size());
        }
        IntPredicate accept = ask.accept();
        return switch (query.mode()) {
            case TREE -> Ranker.tree(state, ask, probe, depth);
            case FLAT_HYBRID -> Ranker.flatHybrid(state, ask, probe, depth);
            case FLAT -> Ranker.byCosine(state, ask, probe.scan(depth, accept), 0);
            case NEAREST -> Ranker.byCosine(state, ask, probe.nearest(depth, 0, accept), 0);
            case DESCENT -> Ranker.byCosine(state, ask, probe.descend(depth, DESCENT_BEAM, accept), 0);
            case COLLAPSED -> Ranker.byCosine(state, ask, probe.collapsed(depth, this::inView), 0);
            case BREADTH_FIRST, DEPTH_FIRST, GUIDED -> {
                Traversal traversal = new Traversal(scope, probe, node -> visited.add(new NodeId(Tree.TIME, node)));
                yield Ranker.byCosine(state, ask, traversal.run(query.mode(), query.k(), depth), traversal.nodes());
            }
        };
    }

    private boolean inView(int node) {
        if (node >= 0) {
            return query.view() != Query.View.SUMMARIES && scope.test(node);
        }
        return query.view() != Query.View.MEMORIES
                && (ask.accept() == null
                        || Leaves.all(state.topics(), node).intStream().anyMatch(scope));
    }

    private List<Candidate> memories() {
        IntSet slots = new IntOpenHashSet();
        List<Candidate> memories = new ArrayList<>();
        for (Scored scored : ranking.scored()) {
            if (scored.node() >= 0 && slots.add(state.slot(scored.node()))) {
                memories.add(Candidate.of(scored));
            }
        }
        return memories;
    }

    private List<Candidate> summaries() {
        if (query.mode() == Query.Mode.COLLAPSED) {
            return ranking.scored().stream()
                    .filter(scored -> scored.node() < 0)
                    .map(Candidate::of)
                    .toList();
        }
        return Overviews.above(state, ranking.scored());
    }

    Work work() {
        boolean gaveUp = walked != null && !walked.found();
        return new Work(
                ranking.nothingRelevant() || gaveUp,
                ranking.unknownNames(),
                probe.comparisons() + comparisons,
                postings,
                timeNodes,
                visited.stream().filter(id -> id.node() < 0).toList());
    }
}
