package dev.larch.internal.space;

import dev.larch.Conflict;
import dev.larch.Feedback;
import dev.larch.Filter;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Note;
import dev.larch.Page;
import dev.larch.Profile;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.Repair;
import dev.larch.Signal;
import dev.larch.Stats;
import dev.larch.Tree;
import dev.larch.TreeView;
import dev.larch.WorkingMemory;
import dev.larch.internal.life.Conflicts;
import dev.larch.internal.life.LearnedWeights;
import dev.larch.internal.life.Notes;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.model.Metrics;
import dev.larch.internal.persistence.Store;
import dev.larch.internal.recall.WorkingMemoryAssembly;
import dev.larch.internal.state.Listing;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import dev.larch.internal.summary.Staleness;
import dev.larch.internal.text.ExactWords;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.vector.Kernels;
import dev.larch.internal.write.Draft;
import dev.larch.internal.write.Forgetting;
import dev.larch.internal.write.VersionCheck;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** A space is a name in an engine; all of its state is the store's. */
record Space(Engine engine, String name) implements MemorySpace {
    private static final int RATED_AMONG = 20;

    private record Counts(
            int memories, int leaves, int sessions, int staleSummaries, String storage, String embedder, String kernel)
            implements Stats {}

    <T> T read(Function<Scope, T> reader) {
        return engine.spaces.read(name, state -> reader.apply(Scope.current(state, now())));
    }

    private Instant now() {
        return engine.settings.clock.instant();
    }

    @Override
    public List<Memory> rememberAll(List<Memory> memories) {
        return store(memories, Draft::remember).stream().flatMap(List::stream).toList();
    }

    @Override
    public Memory remember(Memory memory, int ifVersion) {
        Limits.requiredName("id of a memory that is stored on a condition", memory.id());
        VersionCheck check = new VersionCheck(Limits.range("ifVersion", ifVersion, 0, Integer.MAX_VALUE));
        return store(List.of(memory), check::remember).get(0).get(0);
    }

    @Override
    public int importAll(List<Memory> memories) {
        return store(memories, Draft::importAll).stream()
                .mapToInt(Integer::intValue)
                .sum();
    }

    private <T> List<T> store(List<Memory> memories, BiFunction<Draft, List<Memory>, T> method) {
        return engine.metrics.measure(
                Metrics.Operation.REMEMBER, () -> engine.writer.store(name, List.copyOf(memories), method));
    }

    @Override
    public Stream<Memory> export() {
        return Pager.stream(
                engine.spaces,
                name,
                state -> state.catalog().inTimeOrder().stream(),
                (state, version) -> Stream.of(state.withHistory(version)),
                Pager::size);
    }

    @Override
    public Optional<Memory> get(String id) {
        Objects.requireNonNull(id, "id");
        return engine.spaces.read(
                name, state -> Optional.ofNullable(state.catalog().latest(id)).map(state::withHistory));
    }

    @Override
    public Stream<Memory> list(Filter filter) {
        return current(filter, scope -> Listing.forwards(new Scope(scope.state(), filter, now(), false)));
    }

    @Override
    public Page list(Filter filter, String cursor, int limit) {
        return new PageReader(filter, cursor, limit).read(this, Listing::forwards);
    }

    /** Streams those of the chosen memories that still hold, and match, when the stream gets to them. */
    Stream<Memory> current(Filter filter, Function<Scope, Stream<Version>> chosen) {
        Instant now = now();
        return Pager.stream(
                engine.spaces,
                name,
                state -> chosen.apply(Scope.current(state, now)),
                (state, version) -> Stream.of(version)
                        .filter(new Scope(state, filter, now, false)::contains)
                        .map(state::memory),
                Pager::size);
    }

    @Override
    public List<Memory> latest(Filter filter, int count) {
        Limits.range("count", count, 0, Integer.MAX_VALUE);
        return engine.spaces.read(name, state -> {
            Deque<Memory> latest = new ArrayDeque<>();
            Listing.backwards(
                    new Scope(state, filter, now(), false),
                    version -> latest.size() < count && latest.offerFirst(state.memory(version)));
            return List.copyOf(latest);
        });
    }

    @Override
    public int count(Filter filter) {
        OptionalInt counted = engine.spaces.read(name, state -> {
            Scope scope = new Scope(state, filter, now(), false);
            return scope.reads()
                    ? OptionalInt.empty()
                    : OptionalInt.of((int) Listing.forwards(scope).count());
        });
        // A listing that reads its memories lets writers in between its pages.
        return counted.orElseGet(() -> MemorySpace.super.count(filter));
    }

    @Override
    public Map<String, Integer> continuations(String after, Filter filter) {
        Filter narrowed = filter.phrase(after);
        Map<String, Integer> counts = engine.spaces.read(
                name,
                state -> state.phrases().continuations(ExactWords.of(after), new Scope(state, narrowed, now(), false)));
        Map<String, Integer> commonestFirst = new LinkedHashMap<>();
        counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .forEachOrdered(entry -> commonestFirst.put(entry.getKey(), entry.getValue()));
        return Collections.unmodifiableMap(commonestFirst);
    }

    @Override
    public Recall recall(Query query) {
        return engine.metrics.measure(Metrics.Operation.RECALL, () -> engine.recaller.recall(name, query));
    }

    @Override
    public WorkingMemory workingMemory(String session, Query query) {
        int budget = query.budget()
                .orElseThrow(() ->
                        new IllegalArgumentException("A working memory needs a token budget. Set the query's budget."));
        return engine.metrics.measure(
                Metrics.Operation.RECALL,
                () -> new WorkingMemoryAssembly(engine.recaller.inZone(name, query), session, budget).run(name, query));
    }

    @Override
    public WorkingMemory workingMemory(String session, int budget) {
        return new WorkingMemoryAssembly(engine.recaller.inZone(name, null), session, budget).run(name, null);
    }

    @Override
    public void forget(Collection<String> ids) {
        engine.metrics.measure(Metrics.Operation.FORGET, () -> engine.writer.forget(name, ids));
    }

    @Override
    public List<String> forget(Filter filter) {
        return engine.metrics.measure(Metrics.Operation.FORGET, () -> engine.writer.forget(name, filter));
    }

    @Override
    public List<Memory> wouldForget(Filter filter) {
        return engine.spaces.read(
                name,
                state -> new Forgetting(state)
                        .reach(filter).stream().map(state::memory).toList());
    }

    @Override
    public void forgetAll() {
        engine.metrics.measure(Metrics.Operation.FORGET, () -> {
            engine.spaces.run(store -> store.erase(name));
            return name;
        });
    }

    @Override
    public Memory restore(String id, int version) {
        return engine.writer.edit(name, draft -> draft.restore(id, version));
    }

    @Override
    public void link(String id, String type, String targetId) {
        engine.writer.edit(name, draft -> draft.links().link(id, type, targetId));
    }

    @Override
    public void unlink(String id, String type, String targetId) {
        engine.writer.edit(name, draft -> draft.links().unlink(id, type, targetId));
    }

    @Override
    public Note note(String id) {
        return read(scope -> Notes.of(scope, id, engine.settings.fading()));
    }

    @Override
    public Stream<Conflict> conflicts() {
        Instant now = now();
        Stream<Conflict> found = Pager.stream(
                engine.spaces,
                name,
                state -> state.conflictIndex().suspects(),
                (state, version) -> Stream.of(Scope.current(state, now))
                        .filter(scope -> scope.contains(version))
                        .flatMap(scope -> new Conflicts(scope).of(version).stream())
                        .map(pair -> pair.read(state)),
                conflict -> Pager.size(conflict.older()) + Pager.size(conflict.newer()));
        // Links need not go both ways, so a conflict is met from one of its memories or from both.
        Set<List<String>> seen = ConcurrentHashMap.newKeySet();
        return found.filter(conflict ->
                seen.add(List.of(conflict.older().id(), conflict.newer().id())));
    }

    @Override
    public void feedback(String query, String id, Feedback.Type type) {
        read(scope -> scope.state().require(id));
        float[] vector = engine.embedding.query(Limits.query(query));
        Query again = Query.builder(query)
                .vector(vector)
                .k(RATED_AMONG)
                .without(Set.of(Signal.RERANKER))
                .build();
        float[] shares = LearnedWeights.learnsFrom(type)
                ? LearnedWeights.shares(id, engine.recaller.recall(name, again))
                : new float[0];
        engine.writer.edit(name, draft -> draft.feedback(id, type, query, vector, shares));
    }

    @Override
    public Memory correct(String query, String correction) {
        return engine.writer.edit(name, draft -> draft.correct(query, correction));
    }

    @Override
    public Profile profile() {
        return new LiveProfile(engine, name);
    }

    @Override
    public TreeView tree(Tree tree) {
        engine.derivations.wantExtracts(name);
        return new LiveTree(
                this,
                Objects.requireNonNull(tree, "tree"),
                engine.recaller.inZone(name, null).lines());
    }

    @Override
    public void awaitSummaries() {
        engine.derivations.await(name);
    }

    @Override
    public Stats stats() {
        String storage = engine.spaces.use(Store::storage);
        return read(scope -> {
            SpaceView state = scope.state();
            int stale = Arrays.stream(Tree.values())
                    .mapToInt(tree -> Staleness.extracts(scope, tree, true).size())
                    .sum();
            return new Counts(
                    state.catalog().size(),
                    state.topics().size(Hierarchy.ROOT),
                    state.timeline().sessionCount(),
                    stale,
                    storage,
                    state.settings().embedder(),
                    Kernels.describe());
        });
    }

    @Override
    public List<String> check() {
        List<String> faults = engine.spaces.use(store -> store.check(name));
        return faults.isEmpty() ? List.copyOf(engine.spaces.read(name, SpaceView::check)) : faults;
    }

    @Override
    public void compact() {
        engine.spaces.run(store -> store.compact(name));
        engine.derivations.wantExtracts(name);
    }

    @Override
    public Optional<Path> repair() {
        return engine.repair(name).map(Repair::original);
    }

    @Override
    public String toString() {
        return "MemorySpace[" + name + "]";
    }
}
