package dev.larch.internal.recall;

import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.Reranker;
import dev.larch.Signal;
import dev.larch.Walker;
import dev.larch.internal.classify.Classifier;
import dev.larch.internal.life.Decay;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.model.Embedding;
import dev.larch.internal.model.ModelWalker;
import dev.larch.internal.model.Models;
import dev.larch.internal.recall.pack.Finding;
import dev.larch.internal.recall.pack.Rendering;
import dev.larch.internal.recall.pack.Steps;
import dev.larch.internal.recall.question.Question;
import dev.larch.internal.recall.score.Candidate;
import dev.larch.internal.recall.weight.Tuning;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Spaces;
import dev.larch.internal.summary.Lines;
import dev.larch.internal.text.Terms;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs recalls. {@code decay} is null unless it is switched on. */
public record Recaller(
        Spaces spaces,
        Embedding embedding,
        Models models,
        Clock clock,
        ToIntFunction<String> tokens,
        @Nullable Decay decay,
        Tuning tuning) {
    private static final int TURNS_USED = 3;

    /** Each question's findings, best first. */
    record Searched(List<List<Finding>> findings, SearchReport work, Map<String, Double> termWeights) {}

    /** The same, with other weights. */
    public Recaller with(Tuning other) {
        return new Recaller(spaces, embedding, models, clock, tokens, decay, other);
    }

    public Lines lines() {
        return new Lines(clock.getZone());
    }

    /** This recaller in the query's zone, or else the space's. Every date that is read or shown takes the clock's. */
    public Recaller inZone(String space, @Nullable Query query) {
        ZoneId zone = Optional.ofNullable(query)
                .flatMap(Query::zone)
                .or(() -> spaces.peek(space, state -> state.profile().zone()))
                .orElse(clock.getZone());
        // A clock that was written for tests often has no withZone.
        @SuppressWarnings("UnnecessaryMethodReference")
        InstantSource instants = clock::instant;
        return zone.equals(clock.getZone())
                ? this
                : new Recaller(spaces, embedding, models, instants.withZone(zone), tokens, decay, tuning);
    }

    public Recall recall(String space, Query query) {
        return inZone(space, query).recall(space, query, query.budget(), Set.of(), true);
    }

    /** Recalls within this budget, in place of the query's, and without these memories. */
    Recall recall(String space, Query query, OptionalInt budget, Set<String> without, boolean instruct) {
        Instant now = query.asOf().orElseGet(clock::instant);
        Function<SpaceView, Scope> anySpace =
                state -> new Scope(state, query.filter(), now, query.asOf().isPresent());
        Function<SpaceView, Scope> scoping = anySpace.andThen(scope -> scope.without(without));
        List<Question> questions = questions(query, now);
        GuidedWalk.End walked = query.walker()
                .map(walker -> walk(space, scoping, query.text(), walker))
                .orElse(null);
        Reranking reranking = reranking(query);
        Searched searched = new SeveralSpaces(spaces, query, questions)
                .search(
                        space,
                        (origin, state) -> search(
                                origin,
                                (origin.space().equals(space) ? scoping : anySpace).apply(state),
                                query,
                                questions,
                                walked,
                                reranking,
                                budget.isPresent()));
        List<List<Finding>> ranked = new ArrayList<>();
        for (int i = 0; i < questions.size(); i++) {
            List<Finding> found = searched.findings().get(i);
            ranked.add(
                    reranking == null
                            ? found
                            : reranking.apply(
                                    questions.get(i), found, searched.work().overview()));
        }
        Answering answering =
                new Answering(query, new Rendering(lines(), tokens), tuning.weights(query.mode()), searched);
        boolean overview = budget.isPresent() && Answering.isOverview(query, searched.work());
        // A prompt needs no memories to answer "Good morning".
        boolean greeted = budget.isPresent()
                && query.mode() == Query.Mode.TREE
                && questions.stream().allMatch(Question::isGreeting);
        Collection<Finding> hits = takeTurns(ranked, greeted ? 0 : overview ? Integer.MAX_VALUE : query.k());
        return query.profile()
                ? ProfiledRecall.of(
                        this,
                        new ProfiledRecall.Request(
                                space, query, questions.get(0), searched.work().plan(), budget, without, instruct),
                        hits,
                        (room, rest) -> answering.answer(rest, room))
                : answering.answer(hits, budget);
    }

    private GuidedWalk.End walk(String space, Function<SpaceView, Scope> scoping, String question, Walker walker) {
        GuidedWalk walk = new GuidedWalk(question, lines());
        Walker timed = position -> models.caller().call("walker", () -> walker.next(position));
        return walker instanceof ModelWalker
                ? walk.advise(look -> spaces.read(space, scoping.andThen(look)), timed)
                : walk.run(look -> spaces.read(space, scoping.andThen(look)), timed);
    }

    private List<Question> questions(Query query, Instant now) {
        List<String> turns = query.recentTurns();
        List<Question.RecentTurn> recent = turns.subList(Math.max(0, turns.size() - TURNS_USED), turns.size()).stream()
                .map(turn -> new Question.RecentTurn(Terms.of(turn), embedding.query(turn)))
                .toList();
        ZonedDateTime local = now.atZone(clock.getZone());
        Classifier classifier = Classifier.of(embedding.id());
        boolean hybrid = query.mode() == Query.Mode.TREE || query.mode() == Query.Mode.FLAT_HYBRID;
        Question.QuestionEmbedder embedder = (text, gist) -> embedding.query(hybrid ? gist : text);
        Question.QuestionEmbedder ofMain = query.vector().isEmpty()
                ? embedder
                : (text, gist) -> embedding.given(query.vector().orElseThrow());
        return Stream.concat(
                        Stream.of(Question.read(query.text(), recent, local, ofMain, classifier)),
                        query.subQueries().stream()
                                .map(text -> Question.read(text, recent, local, embedder, classifier)))
                .toList();
    }

    private Searched search(
            Finding.Origin origin,
            Scope scope,
            Query query,
            List<Question> questions,
            GuidedWalk.@Nullable End walked,
            @Nullable Reranking reranking,
            boolean budgeted) {
        int count = reranking == null ? query.k() : reranking.depth(query.k());
        List<List<Finding>> findings = new ArrayList<>();
        Steps steps = new Steps(scope, query.prerequisites());
        List<SearchReport> work = new ArrayList<>();
        Map<String, Double> termWeights = new HashMap<>();
        for (Question question : questions) {
            Ranker ranker = new Ranker(scope, query, question, tuning, walked);
            List<Candidate> best = ranker.best(count, budgeted, decay);
            List<Finding> found = best.stream()
                    .map(candidate -> Finding.of(origin, scope, lines(), candidate, steps))
                    .toList();
            for (int i = 0; reranking != null && i < found.size(); i++) {
                reranking.note(found.get(i), best.get(i), scope);
            }
            findings.add(found);
            work.add(ranker.report(summary -> Finding.of(origin, scope, lines(), summary, steps)));
            if (budgeted) {
                question.terms()
                        .forEach(term ->
                                termWeights.put(term, scope.state().terms().idf(term)));
            }
        }
        return new Searched(findings, work.stream().reduce(SearchReport::plus).orElseThrow(), termWeights);
    }

    /** The plain modes promise the cosine, which the frameworks' vector stores rely on. */
    private @Nullable Reranking reranking(Query query) {
        Reranker reranker = models.reranker();
        return reranker == null
                        || query.without().contains(Signal.RERANKER)
                        || Limits.isBlank(query.text())
                        || Ranker.isPlain(query)
                ? null
                : new Reranking(models, reranker);
    }

    /** Scores of different questions cannot be compared, so each question adds its next best in turn. */
    private static Collection<Finding> takeTurns(List<List<Finding>> ranked, int k) {
        Map<String, Finding> taken = new LinkedHashMap<>();
        Deque<Iterator<Finding>> turns =
                ranked.stream().map(List::iterator).collect(Collectors.toCollection(ArrayDeque::new));
        while (taken.size() < k && !turns.isEmpty()) {
            Iterator<Finding> next = turns.remove();
            while (next.hasNext()) {
                Finding finding = next.next();
                if (taken.putIfAbsent(finding.key(), finding) == null) {
                    turns.add(next);
                    break;
                }
            }
        }
        return taken.values();
    }
}
