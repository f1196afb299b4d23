package dev.larch.internal.recall;

import dev.larch.Intent;
import dev.larch.Signal;
import dev.larch.Tree;
import dev.larch.internal.recall.question.Cue;
import dev.larch.internal.recall.score.ActivationScorer;
import dev.larch.internal.recall.score.Candidate;
import dev.larch.internal.recall.score.Candidates;
import dev.larch.internal.recall.score.ChainScorer;
import dev.larch.internal.recall.score.DateScorer;
import dev.larch.internal.recall.score.EventScorer;
import dev.larch.internal.recall.score.LearnedScorer;
import dev.larch.internal.recall.score.MatchScorer;
import dev.larch.internal.recall.score.NeighbourScorer;
import dev.larch.internal.recall.score.OverviewScorer;
import dev.larch.internal.recall.score.PassageScorer;
import dev.larch.internal.recall.score.SalienceScorer;
import dev.larch.internal.recall.score.Scorer;
import dev.larch.internal.recall.score.SentenceScorer;
import dev.larch.internal.recall.score.SessionScorer;
import dev.larch.internal.recall.score.SpeakerScorer;
import dev.larch.internal.recall.score.StandingScorer;
import dev.larch.internal.recall.score.StatementScorer;
import dev.larch.internal.recall.score.SubjectScorer;
import dev.larch.internal.recall.score.TopicScorer;
import dev.larch.internal.recall.score.WholeSpanScorer;
import dev.larch.internal.recall.source.AreaSource;
import dev.larch.internal.recall.source.EventSource;
import dev.larch.internal.recall.source.LinkSource;
import dev.larch.internal.recall.source.NeighbourSource;
import dev.larch.internal.recall.source.OverviewSource;
import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.source.SpanSource;
import dev.larch.internal.recall.source.SubjectSource;
import dev.larch.internal.recall.source.TermSource;
import dev.larch.internal.recall.source.VectorSource;
import dev.larch.internal.recall.weight.Setting;
import dev.larch.internal.state.Areas;
import dev.larch.internal.summary.Extract;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The sources and scorers that a question's intent calls for, in their order. A plan adds to the ordinary ranking and
 * takes nothing from it, so a wrong guess costs little. With {@code flat}, only what looks at one memory alone runs.
 */
record Plan(SearchContext search, boolean flat, int depth, boolean observed) {
    private static final int WIDTH = 48;
    private static final int POSTING_BUDGET = 2048;
    /** So wide that the top is the same as if every memory were scored. */
    private static final int FLAT_WIDTH = 256;
    /** A turn further down than this, and next to no seed, goes without its context. */
    private static final int SPARE_FOR_CONTEXT = 32;

    private static final int REACH = 2;
    private static final int REACH_IN_MEETING = 8;
    private static final List<Scorer> OF_ONE_MEMORY =
            List.of(new MatchScorer(), new SpeakerScorer(), new DateScorer(), new SalienceScorer());
    private static final List<Scorer> OF_DIALOGUE =
            List.of(new NeighbourScorer(), new PassageScorer(), new SessionScorer());

    Candidates run() {
        Candidates pool = new Candidates(search, OF_ONE_MEMORY, observed);
        addMatches(pool);
        if (search.wantsWholeSpan()) {
            addWholeSpan(pool);
            return pool;
        }
        boolean wide = search.intent == Intent.LIST || search.intent == Intent.OVERVIEW;
        Optional<AreaSource> areas = search.intent == Intent.OVERVIEW
                ? Optional.of(new AreaSource(search, this::areaFit))
                : Optional.empty();
        if (wide && search.uses(Signal.TOPIC)) {
            pool.admit(new SubjectSource(search));
            areas.ifPresent(pool::admit);
        }
        if (!flat) {
            addDialogue(pool);
            addLinks(pool);
        }
        // Each of these looks only at the best so far.
        List<Scorer> scorers = new ArrayList<>(flat ? List.of() : List.of(new TopicScorer()));
        areas.map(OverviewScorer::new).ifPresent(scorers::add);
        scorers.add(new StatementScorer());
        if (wide) {
            scorers.add(new SubjectScorer());
        }
        if (pool.degree(Setting.LONG_REPLIES) > 0) {
            scorers.add(new SentenceScorer());
        }
        scorers.add(new EventScorer());
        if (!flat) {
            scorers.add(new StandingScorer());
        }
        if (search.intent == Intent.CHAIN && search.uses(Signal.LINKS)) {
            scorers.add(new ChainScorer());
        }
        if (!flat
                && search.uses(Signal.FEEDBACK)
                && !search.space.annotations().feedback().isEmpty()) {
            scorers.add(new LearnedScorer());
        }
        scorers.forEach(scorer -> scorer.score(pool.ranked(), pool));
        return pool;
    }

    private void addMatches(Candidates pool) {
        int width = flat ? FLAT_WIDTH : WIDTH;
        int leaves = search.space.terms().size();
        int count = Math.min(Math.max(depth, width), leaves);
        IntList worded =
                new TermSource(search, Math.max(depth, 2 * width), flat ? Integer.MAX_VALUE : POSTING_BUDGET).leaves();
        pool.admit(
                best -> worded,
                new SpanSource(search, search.wantsWholeSpan() ? 0 : 2 * width),
                new VectorSource(search, count, flat, worded));
        // The pieces of a few long memories can fill a whole search.
        for (boolean more = true; more && pool.size() < depth && count < leaves; ) {
            count = (int) Math.min(4L * count, leaves);
            more = pool.admit(new VectorSource(search, count, flat, worded)).size() >= count;
        }
    }

    private void addWholeSpan(Candidates pool) {
        OverviewSource overview = new OverviewSource(search, this::kept);
        pool.admit(overview);
        IntSet events = new IntOpenHashSet();
        if (!search.question.has(Cue.TALK) || search.intent == Intent.AGENDA) {
            events.addAll(pool.admit(new EventSource(search)));
        }
        new WholeSpanScorer(overview, events).score(pool.ranked(), pool);
    }

    private double areaFit(int topic) {
        float[] asked = Areas.of(search.question.labels());
        return Extract.stored(search.scope, Tree.TOPIC, topic)
                .map(extract -> (double) extract.area().in(asked))
                .orElse(0.0);
    }

    private int[] kept(int timeNode) {
        return Extract.stored(search.scope, Tree.TIME, timeNode).stream()
                .flatMap(extract -> extract.kept().stream())
                .mapToInt(Extract.Quote::leaf)
                .toArray();
    }

    private void addDialogue(Candidates pool) {
        IntList leaves = new IntArrayList();
        pool.ranked().stream()
                .filter(Candidate::isTurn)
                .limit((long) depth + SPARE_FOR_CONTEXT)
                .forEach(turn -> leaves.add(turn.node));
        if (search.uses(Signal.NEIGHBOURS)) {
            leaves.addAll(pool.admit(
                    new NeighbourSource(search, pool.degree(Setting.MEETING) > 0.5 ? REACH_IN_MEETING : REACH)));
        }
        List<Candidate> contenders = leaves.intStream()
                .mapToObj(pool::of)
                .filter(turn -> turn != null && turn.isTurn())
                .distinct()
                .toList();
        OF_DIALOGUE.forEach(scorer -> scorer.score(contenders, pool));
    }

    private void addLinks(Candidates pool) {
        if (search.uses(Signal.LINKS)) {
            LinkSource links = new LinkSource(search, ActivationScorer.temperature(pool));
            pool.admit(links);
            new ActivationScorer(links).score(pool.ranked(), pool);
        }
    }
}
