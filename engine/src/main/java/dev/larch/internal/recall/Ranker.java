package dev.larch.internal.recall;

import dev.larch.Query;
import dev.larch.Signal;
import dev.larch.Tree;
import dev.larch.internal.life.Decay;
import dev.larch.internal.recall.question.ProperName;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.recall.score.ActivationScorer;
import dev.larch.internal.recall.score.Candidate;
import dev.larch.internal.recall.score.Candidates;
import dev.larch.internal.recall.score.DateScorer;
import dev.larch.internal.recall.score.Lifecycle;
import dev.larch.internal.recall.score.MatchScorer;
import dev.larch.internal.recall.score.NeighbourScorer;
import dev.larch.internal.recall.score.Relevance;
import dev.larch.internal.recall.score.SalienceScorer;
import dev.larch.internal.recall.score.Scorer;
import dev.larch.internal.recall.score.SessionScorer;
import dev.larch.internal.recall.score.SpeakerScorer;
import dev.larch.internal.recall.score.SummaryScorer;
import dev.larch.internal.recall.score.TopicScorer;
import dev.larch.internal.recall.source.LinkSource;
import dev.larch.internal.recall.source.NeighbourSource;
import dev.larch.internal.recall.source.PeriodSource;
import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.source.TermSource;
import dev.larch.internal.recall.source.TimeTraversal;
import dev.larch.internal.recall.source.VectorSource;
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
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One question's search of a space: it picks the sources and scorers of the query's mode, and runs them in order. */
final class Ranker {
    private static final int WIDTH = 48;
    private static final int POSTING_BUDGET = 2048;
    /** So wide that the top is the same as if every memory were scored. */
    private static final int FLAT_WIDTH = 256;

    private static final int SPARE = 20;
    /** Context never lowers a turn, so one further down than this, and next to no seed, only goes without a lift. */
    private static final int SPARE_FOR_CONTEXT = 32;

    private static final int DESCENT_BEAM = 8;
    private static final List<Scorer> OF_ONE_MEMORY =
            List.of(new MatchScorer(), new SpeakerScorer(), new DateScorer(), new SalienceScorer());
    private static final List<Scorer> OF_DIALOGUE = List.of(new NeighbourScorer(), new SessionScorer());

    private final Scope scope;
    private final Query query;
    private final Question question;
    private final Weights weights;
    private final Probe probe;
    private final GuidedWalk.@Nullable End walked;
    private final Set<NodeId> visited = new LinkedHashSet<>();
    private boolean nothingRelevant = true;
    private long postings;
    private long timeNodes;
    private long comparisons;

    Ranker(Scope scope, Query query, Question question, Weights weights, GuidedWalk.@Nullable End walked) {
        this.scope = scope;
        this.query = query;
        this.question = question;
        this.weights = weights;
        this.walked = walked;
        probe = scope.state().topics().probe(question.vector()).onVisit(node -> visit(Tree.TOPIC, node));
    }

    /** Whether hits are ranked by their cosine and nothing else. */
    static boolean isPlain(Query query) {
        return query.mode() == Query.Mode.FLAT || query.mode() == Query.Mode.NEAREST;
    }

    /** At most {@code count} candidates, and fewer only if there are no more. */
    List<Candidate> best(int count, @Nullable Decay decay) {
        if (scope.state().terms().size() == 0) {
            return List.of();
        }
        boolean plain = isPlain(query);
        // Pieces of one memory and repeats of one fact share a place, so the depth that fills k is not known ahead.
        for (int depth = plain && query.view() == Query.View.MEMORIES ? count : count + SPARE; ; depth *= 4) {
            List<Candidate> ranked = rank(depth);
            List<Candidate> summaries = summaries(ranked);
            List<Candidate> all = query.view() == Query.View.SUMMARIES ? new ArrayList<>() : memories(ranked);
            if (!plain) {
                all = new Lifecycle(scope, question, weights, query.without(), probe, decay).apply(all, count);
            }
            if (all.addAll(summaries)) {
                all.sort(Candidate.BEST_FIRST);
            }
            if (all.size() >= count || ranked.size() < depth) {
                return all.subList(0, Math.min(count, all.size()));
            }
        }
    }

    private List<Candidate> rank(int depth) {
        if (walked != null) {
            walked.path().forEach(node -> visit(Tree.TIME, node));
            timeNodes += walked.path().size();
            return byCosine(walked.best(scope, probe, depth));
        }
        IntPredicate accept = scope.asFilter();
        return switch (query.mode()) {
            case TREE, FLAT_HYBRID -> bySignals(depth, query.mode() == Query.Mode.FLAT_HYBRID);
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

    private List<Candidate> bySignals(int depth, boolean flat) {
        SearchContext search = new SearchContext(question, scope, probe, weights, query.without());
        Candidates pool = new Candidates(search, OF_ONE_MEMORY);
        int width = flat ? FLAT_WIDTH : WIDTH;
        int leaves = search.space.terms().size();
        int count = Math.min(Math.max(depth, width), leaves);
        pool.admit(
                new TermSource(search, Math.max(depth, 2 * width), flat ? Integer.MAX_VALUE : POSTING_BUDGET),
                new PeriodSource(search, 2 * width),
                new VectorSource(search, count, flat));
        // The pieces of a few long memories can fill a whole search.
        for (boolean more = true; more && pool.size() < depth && count < leaves; ) {
            count = (int) Math.min(4L * count, leaves);
            more = pool.admit(new VectorSource(search, count, flat)).size() >= count;
        }
        if (!flat) {
            addDialogue(search, pool, depth);
            addAssociations(search, pool);
        }
        List<Candidate> ranked = pool.ranked();
        nothingRelevant = ranked.isEmpty()
                || (!Relevance.isPointedAt(ranked.get(0), search)
                        && new Relevance(search.space, question, weights, search.meaning::cosine).isLacking(ranked));
        postings += search.wording.read();
        timeNodes += search.timeNodes();
        comparisons += search.meaning.otherComparisons();
        return pool.finish(depth);
    }

    private static void addDialogue(SearchContext search, Candidates pool, int depth) {
        IntList leaves = new IntArrayList();
        pool.ranked().stream()
                .filter(Candidate::isTurn)
                .limit((long) depth + SPARE_FOR_CONTEXT)
                .forEach(turn -> leaves.add(turn.node));
        if (search.uses(Signal.NEIGHBOURS)) {
            leaves.addAll(pool.admit(new NeighbourSource(search)));
        }
        List<Candidate> contenders = leaves.intStream()
                .mapToObj(pool::of)
                .filter(turn -> turn != null && turn.isTurn())
                .distinct()
                .toList();
        OF_DIALOGUE.forEach(scorer -> scorer.score(contenders, pool));
    }

    private static void addAssociations(SearchContext search, Candidates pool) {
        if (search.uses(Signal.LINKS)) {
            List<Candidate> before = pool.ranked();
            LinkSource links = new LinkSource(search);
            pool.admit(links);
            new ActivationScorer(links).score(before, pool);
        }
        new TopicScorer().score(pool.ranked(), pool);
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
                        || Leaves.all(scope.state().topics(), node).intStream().anyMatch(scope));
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
                : SummaryScorer.above(scope.state(), ranked);
    }

    private void visit(Tree tree, int node) {
        if (node < 0) {
            visited.add(new NodeId(tree, node));
        }
    }

    SearchReport report() {
        ReadOnlyTermIndex index = scope.state().terms();
        return new SearchReport(
                nothingRelevant || (walked != null && !walked.found()),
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
