package dev.larch.bench.speed.engine;

import dev.larch.Filter;
import dev.larch.Intent;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.bench.speed.sample.Split;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What a long-running agent does besides an insert and a plain recall. Those that change a store come last. */
public enum Operation {
    RECALL_IN_SESSION("recall in one session"),
    RECALL_IN_HOURS("recall in two hours"),
    RECALL_BY_TAG("recall among 100 with a tag"),
    RECALL_BY_METADATA("recall in a hundredth, by metadata"),
    RECALL_BY_SPEAKER("recall in half, by speaker"),
    LIST_BY_TAG("list of 100 with a tag"),
    COUNT_BY_TAG("count of 100 with a tag"),
    OVERVIEW_OF_ALL("overview of everything"),
    OVERVIEW_OF_DAY("overview of a day"),
    OVERVIEW_OF_SUBJECT("overview of a subject"),
    PROFILE("the profile's entries"),
    FORGET("forget"),
    UPDATE("update"),
    REFRESH("summaries after an update"),
    EVICTION("insert that evicts");

    private static final int BUDGET = 2000;
    private static final int TWO_HOURS = 120;

    private final String label;

    Operation(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** Its name as part of a key in JSON, such as {@code RecallByTag}. */
    public String key() {
        return Arrays.stream(name().split("_", -1))
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(Collectors.joining());
    }

    /** A profile fills up as a space grows, to a bound that a small space is far from. */
    public boolean hasTarget() {
        return this != PROFILE;
    }

    /**
     * Gets a full store with a size limit ready for one call, and returns that call.
     *
     * @param summarized whether a change is to find every summary fresh, which takes far longer than the change
     */
    public Supplier<?> prepare(SampleStore store, int call, boolean summarized) {
        MemorySpace space = store.space();
        Split split = store.split();
        int anywhere = store.spread(call);
        Query.Builder query = split.query(call % split.queries());
        Filter tagged = Filter.all().tag(Split.TAG);
        Supplier<?> prepared = switch (this) {
            case RECALL_IN_SESSION -> recall(space, query.filter(Filter.all().session(Split.session(anywhere))));
            case RECALL_IN_HOURS -> recall(space, query.filter(twoHours(Math.max(0, anywhere - TWO_HOURS))));
            case RECALL_BY_TAG -> recall(space, query.filter(tagged));
            case RECALL_BY_METADATA -> recall(space, query.filter(Filter.all().metadata("shelf", "7")));
            case RECALL_BY_SPEAKER -> recall(space, query.filter(Filter.all().speaker("Ada")));
            case LIST_BY_TAG -> () -> space.list(tagged).toList();
            case COUNT_BY_TAG -> () -> space.count(tagged);
            case OVERVIEW_OF_ALL -> recall(space, overview("Summarize our conversations.", split));
            case OVERVIEW_OF_DAY -> recall(space, overview("What did we talk about on 1 January 2020?", split));
            case OVERVIEW_OF_SUBJECT ->
                recall(space, query.intent(Intent.OVERVIEW).budget(BUDGET));
            case PROFILE -> () -> space.profile().entries();
            case FORGET -> forget(space, store.lend(anywhere));
            case UPDATE, REFRESH -> update(space, store.lend(anywhere), split, call);
            case EVICTION -> evict(store);
        };
        if (summarized || this == REFRESH) {
            space.awaitSummaries();
        }
        return this == REFRESH ? refresh(space, prepared.get()) : prepared;
    }

    private static Filter twoHours(int from) {
        return Filter.all().from(Split.time(from)).until(Split.time(from + TWO_HOURS));
    }

    private static Query.Builder overview(String text, Split split) {
        return Query.builder(text).vector(split.queryVector(0)).budget(BUDGET);
    }

    private static Supplier<?> recall(MemorySpace space, Query.Builder builder) {
        Query query = builder.build();
        return () -> space.recall(query);
    }

    private static Supplier<?> forget(MemorySpace space, Memory memory) {
        return () -> {
            space.forget(memory.id());
            return memory;
        };
    }

    private static Supplier<?> update(MemorySpace space, Memory memory, Split split, int call) {
        int line = call % split.queries();
        Memory changed = memory.toBuilder()
                .text(split.queryText(line))
                .vector(split.queryVector(line))
                .build();
        return () -> space.remember(changed);
    }

    private static Supplier<?> refresh(MemorySpace space, Object updated) {
        return () -> {
            space.awaitSummaries();
            return updated;
        };
    }

    private static Supplier<?> evict(SampleStore store) {
        Memory memory = store.next();
        return () -> store.space().remember(memory);
    }
}
