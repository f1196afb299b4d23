package dev.larch.internal.recall;

import dev.larch.Intent;
import dev.larch.Query;
import dev.larch.Tree;
import dev.larch.internal.life.Decay;
import dev.larch.internal.recall.pack.Finding;
import dev.larch.internal.recall.pack.OverviewPacking;
import dev.larch.internal.recall.question.ProperName;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.recall.score.Candidate;
import dev.larch.internal.recall.score.Candidates;
import dev.larch.internal.recall.score.Lifecycle;
import dev.larch.internal.recall.score.Relevance;
import dev.larch.internal.recall.score.SummaryScorer;
import dev.larch.internal.recall.score.WalkScorer;
import dev.larch.internal.recall.score.WrittenSummaries;
import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.source.TimeTraversal;
import dev.larch.internal.recall.weight.Setting;
import dev.larch.internal.recall.weight.Tuning;
import dev.larch.internal.recall.weight.Weights;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.state.Scope;
import dev.larch.internal.summary.NodeId;
import dev.larch.internal.summary.Summary;
import dev.larch.internal.text.ReadOnlyTermIndex;
import dev.larch.internal.tree.topic.Found;
import dev.larch.internal.tree.topic.Probe;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One question's search of a space: from the leaves that the query's mode ranks to the best memories and summaries. */
final class Ranker {

    private static final int SPARE = 20;

    private static final int DESCENT_BEAM = 8;

    private final Scope scope;
    private final Query query;
    private final Question question;
    private final Tuning tuning;
    private final Weights weights;
    private final Probe probe;
    private final GuidedWalk.@Nullable End walked;
    private final Set<NodeId> visited = new LinkedHashSet<>();
    private boolean nothingRelevant = true;
    private Intent plan = Intent.LOOKUP;
    private boolean overview;

    private List<Candidate> written = List.of();
    private long postings;
    private long timeNodes;
    private long comparisons;

    Ranker(Scope scope, Query query, Question question, Tuning tuning, GuidedWalk.@Nullable End walked) {
        this.scope = scope;
        this.query = query;
        this.question = question;
        this.tuning = tuning;
        weights = tuning.weights(query.mode());
        this.walked = walked;
        probe = scope.state().topics().probe(question.vector()).onVisit(node -> visit(Tree.TOPIC, node));
    }

    /** Whether hits are ranked by their cosine and nothing else. */
    static boolean isPlain(Query query) {
        return query.mode() == Query.Mode.FLAT || query.mode() == Query.Mode.NEAREST;
    }

    /** At most {@code count} candidates, and fewer only if there are no more; for an overview in a budget, many more. */
    List<Candidate> best(int count, boolean budgeted, @Nullable Decay decay) {
        if (scope.state().terms().size() == 0) {
            return List.of();
        }
        boolean plain = isPlain(query);
        // Pieces of one memory and repeats of one fact share a place, so the depth that fills k is not known ahead.
        for (int depth = plain && query.view() == Query.View.MEMORIES ? count : count + SPARE; ; depth *= 4) {
            List<Candidate> ranked = rank(depth, budgeted && query.view() == Query.View.MEMORIES);
            List<Candidate> summaries = summaries(ranked);
            List<Candidate> all = query.view() == Query.View.SUMMARIES ? new ArrayList<>() : memories(ranked);
            boolean offersAll = overview && budgeted && query.view() == Query.View.MEMORIES;
            if (!plain) {
                all = new Lifecycle(scope, question, weights, query.without(), probe, decay)
                        .apply(all, count, offersAll ? Integer.MAX_VALUE : count);
                nothingRelevant &= all.stream().noneMatch(candidate -> candidate.answers);
            }
            if (all.addAll(summaries)) {
                all.sort(Candidate.BEST_FIRST);
            }
            if (all.size() >= count || ranked.size() < depth) {
                return offersAll ? all : all.subList(0, Math.min(count, all.size()));
            }
        }
    }

    private List<Candidate> rank(int depth, boolean offerMore) {
        if (walked != null) {
            walked.path().forEach(node -> visit(Tree.TIME, node));
            timeNodes += walked.path().size();
            return walked.advice() ? bySignals(depth, offerMore) : byCosine(walked.best(scope, probe, depth));
        }
        IntPredicate accept = scope.asFilter();
        return switch (query.mode()) {
            case TREE, FLAT_HYBRID -> bySignals(depth, offerMore);
            case FLAT -> byCosine(probe.scan(depth, accept));
            case NEAREST -> byCosine(probe.nearest(depth, 0, accept));
            case DESCENT -> byCosine(probe.descend(depth, DESCENT_BEAM, accept));
            case COLLAPSED -> byCosine(probe.collapsed(depth, this::inView));
            case BREADTH_FIRST, DEPTH_FIRST, GUIDED -> {
                TimeTraversal traversal = new TimeTraversal(probe, scope, this::quoted, node -> visit(Tree.TIME, node));
                Found found = traversal.run(query.mode(), query.k(), depth);
                timeNodes += traversal.nodes();
                yield byCosine(found);
            }
        };
    }

    private List<Candidate> bySignals(int depth, boolean offerMore) {
        SearchContext search = new SearchContext(question, scope, probe, tuning.weights(query.mode()), query);
        Candidates pool = new Plan(search, query.mode() == Query.Mode.FLAT_HYBRID, depth, tuning.observed()).run();
        if (walked != null) {
            walked.goal(scope).ifPresent(node -> new WalkScorer(node).score(pool.ranked(), pool));
        }
        tuning.observe(pool::observation);
        List<Candidate> ranked = pool.ranked();
        nothingRelevant = Relevance.isLacking(ranked, search);
        plan = search.intent;

        // What is said in a meeting is spread over many half sentences.
        overview = query.mode() == Query.Mode.TREE
                && (search.wantsWholeSpan()
                        || plan == Intent.OVERVIEW
                        || (offerMore && pool.degree(Setting.MEETING) > 0.5));
        written = overview ? WrittenSummaries.of(search, ranked) : List.of();
        postings += search.wording.read();
        timeNodes += search.timeNodes();
        comparisons += search.otherComparisons();
        return pool.finish(overview && offerMore ? Math.max(depth, OverviewPacking.OFFERED) : depth);
    }

    private List<Candidate> byCosine(Found found) {
        Int2DoubleMap cosines = new Int2DoubleOpenHashMap();
        List<Candidate> ranked = new ArrayList<>();
        for (int i = 0; i < found.size(); i++) {
            cosines.put(found.nodes()[i], found.scores()[i]);
            ranked.add(Candidate.byCosine(found.nodes()[i], found.scores()[i]));
        }
        nothingRelevant = new Relevance(scope.state(), question, weights, cosines::get).isLacking(ranked);
        return ranked;
    }

    private int[] quoted(int node) {
        return Summary.of(scope, Tree.TIME, node).extract().quotes().stream()
                .mapToInt(quote -> quote.leaf())
                .toArray();
    }

    private boolean inView(int node) {
        if (node >= 0) {
            return query.view() != Query.View.SUMMARIES && scope.test(node);
        }
        return query.view() != Query.View.MEMORIES
                && (scope.asFilter() == null
                        || !Leaves.inScope(scope, scope.state().topics(), node, 1)
                                .isEmpty());
    }

    private List<Candidate> memories(List<Candidate> ranked) {
        IntSet slots = new IntOpenHashSet();
        List<Candidate> memories = new ArrayList<>(ranked);
        memories.removeIf(
                candidate -> !candidate.isMemory() || !slots.add(scope.state().slot(candidate.node)));
        return memories;
    }

    private List<Candidate> summaries(List<Candidate> ranked) {
        if (query.view() == Query.View.MEMORIES) {
            return List.of();
        }
        return query.mode() == Query.Mode.COLLAPSED
                ? ranked.stream().filter(candidate -> !candidate.isMemory()).toList()
                : SummaryScorer.of(
                        scope.state(), ranked, !nothingRelevant, question, new SummaryWording(scope, question));
    }

    private void visit(Tree tree, int node) {
        if (node < 0) {
            visited.add(new NodeId(tree, node));
        }
    }

    SearchReport report(Function<Candidate, Finding> copy) {
        ReadOnlyTermIndex index = scope.state().terms();
        return new SearchReport(
                plan,
                overview,
                written.stream().map(copy).toList(),
                nothingRelevant || question.isGreeting() || (walked != null && !walked.found() && !walked.advice()),
                index.size() == 0
                        ? List.of()
                        : question.names().stream()
                                .filter(name -> !name.isKnownTo(index))
                                .map(ProperName::written)
                                .distinct()
                                .toList(),
                probe.comparisons() + comparisons,
                postings,
                timeNodes,
                List.copyOf(visited));
    }
}
