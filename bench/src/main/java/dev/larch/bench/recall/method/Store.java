package dev.larch.bench.recall.method;

import dev.larch.Hit;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.Summarizer;
import dev.larch.Tree;
import dev.larch.TreeView;
import dev.larch.bench.data.Item;
import dev.larch.internal.recall.weight.Tuning;
import dev.larch.internal.space.Engine;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One space of Larch, in memory. Unless a question has a time, it is asked a day after the last memory added. */
public final class Store implements AutoCloseable {
    private static final Instant UNDATED = Instant.parse("2025-01-01T00:00:00Z");
    private static final int BATCH = 2_000;

    private final SetClock clock = new SetClock(UNDATED);
    private final Map<String, Item> items = new HashMap<>();
    private final Calls calls;
    private final Larch larch;
    private final MemorySpace space;
    private Instant today = UNDATED;

    public Store(Setup setup) {
        this(setup, builder -> builder);
    }

    /** Unless the options say otherwise, background work runs within each write, so that no figure depends on timing. */
    public Store(Setup setup, UnaryOperator<Larch.Builder> options) {
        calls = new Calls(setup.embedder());
        Larch.Builder builder = options.apply(Larch.builder().executor(Runnable::run));
        builder.embedder(calls).clock(clock.withZone(ZoneOffset.UTC)).thresholds(setup.theta0(), setup.lambda());
        Summarizer summarizer = setup.summarizer();
        if (summarizer != null) {
            builder.summarizer(calls.counting(summarizer));
        }
        Optional.ofNullable(setup.reranker()).ifPresent(builder::reranker);
        larch = builder.inMemory();
        space = larch.space("bench");
    }

    public MemorySpace space() {
        return space;
    }

    /** Fills a further space of the same store, for {@link Query.Builder#also}. */
    public void addSpace(String name, List<Item> its) {
        larch.space(name).rememberAll(its.stream().map(Item::toMemory).toList());
    }

    /** Stores the memories and waits for their summaries. */
    public void load(List<Item> more) {
        add(more);
        space.awaitSummaries();
    }

    public void add(List<Item> more) {
        today = more.stream()
                .map(Item::time)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .map(last -> last.plus(Duration.ofDays(1)))
                .orElse(today);
        clock.set(today);
        for (int from = 0; from < more.size(); from += BATCH) {
            List<Item> batch = more.subList(from, Math.min(more.size(), from + BATCH));
            space.rememberAll(batch.stream().map(Item::toMemory).toList());
            batch.forEach(item -> items.put(item.id(), item));
        }
    }

    public void forget(List<Item> some) {
        List<String> ids = some.stream().map(Item::id).toList();
        space.forget(ids);
        ids.forEach(items::remove);
    }

    /** Recalls with these options, beside the query and k. */
    public Retriever retriever(UnaryOperator<Query.Builder> options) {
        return new Retriever() {
            @Override
            public Retrieved retrieve(String query, @Nullable Instant asked, int k) {
                Recall recall = recall(options.apply(Query.builder(query).k(k)).build(), asked);
                return retrieved(
                        recall, recall.hits().stream().map(Store.this::found).toList());
            }

            @Override
            public boolean holds(Item item) {
                return space.get(item.id())
                        .map(Memory::text)
                        .filter(item.text()::equals)
                        .isPresent();
            }
        };
    }

    public Shape shape(String name, Tree tree) {
        TreeView view = space.tree(tree);
        return new Shape(name, items.size(), view.depth(), view.maxChildren(), calls.embedded(), calls.summarized());
    }

    @Override
    public void close() {
        larch.close();
    }

    public Recall recall(Query query, @Nullable Instant asked) {
        return recall(space.name(), query, asked);
    }

    public Recall recall(String name, Query query, @Nullable Instant asked) {
        clock.set(asked == null ? today : asked);
        return larch.space(name).recall(query);
    }

    /** Recalls with other weights than the shipped ones. */
    public Recall recall(Query query, @Nullable Instant asked, Tuning tuning) {
        clock.set(asked == null ? today : asked);
        return ((Engine) larch).recaller(tuning).recall(space.name(), query);
    }

    static Retrieved retrieved(Recall recall, List<Found> hits) {
        return new Retrieved(
                hits,
                recall.comparisons(),
                recall.postings(),
                recall.timeNodes(),
                recall.nothingRelevant(),
                !recall.unknownNames().isEmpty());
    }

    private Found found(Hit hit) {
        if (hit.type() == Hit.Type.MEMORY) {
            String line = Objects.requireNonNull(items.get(hit.id())).line();
            return new Found(hit.id(), false, line, id -> hit.repeats().contains(id));
        }
        TreeView tree = space.tree(hit.node().orElseThrow().tree());
        return new Found(
                hit.id(),
                true,
                hit.text(),
                id -> tree.sources(hit.id()).anyMatch(source -> source.id().equals(id)));
    }
}
