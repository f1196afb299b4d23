package dev.larch.internal.derive;

import dev.larch.internal.entry.Change;
import dev.larch.internal.model.Models;
import dev.larch.internal.state.Spaces;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A store's background work. */
public final class Derivations implements AutoCloseable {
    private final List<Backlog> backlogs = new ArrayList<>();
    private final List<Derivation> byModels = new ArrayList<>();
    private final Scheduler builtIn;
    private final Scheduler modelled;
    private final Map<String, Integer> writers = new ConcurrentHashMap<>();

    /** With {@code shared}, other replicas write to the same spaces. */
    public Derivations(Spaces spaces, Models models, Clock clock, @Nullable Executor executor, boolean shared) {
        Reviews reviews = new Reviews(spaces, models, clock);
        if (models.tagger() != null) {
            backlogs.add(new Backlog(spaces, "tag", reviews::tag));
        }
        if (models.judge() != null) {
            backlogs.add(new Backlog(spaces, "judge", reviews::judge));
        }
        byModels.addAll(backlogs);
        if (models.profiler() != null) {
            byModels.add(new ModelProfile(spaces, models, clock));
        }
        if (models.summarizer() != null) {
            byModels.add(new ModelSummaries(spaces, models, clock, shared));
        }
        List<Derivation> own = List.of(new BuiltInSummaries(spaces, clock));
        builtIn = new Scheduler("summaries", own, executor, writers::containsKey, Duration.ofSeconds(10));
        modelled = new Scheduler("models", byModels, executor, writers::containsKey, Duration.ofMinutes(10));
    }

    /** Runs a write, embedding included, while background work for its space holds back, and then asks for that work. */
    public <T> T around(String space, Supplier<T> write) {
        T result;
        writers.merge(space, 1, Integer::sum);
        try {
            result = write.get();
        } finally {
            writers.computeIfPresent(space, (unused, count) -> count == 1 ? null : count - 1);
        }
        builtIn.request(space);
        if (!byModels.isEmpty()) {
            modelled.request(space);
        }
        return result;
    }

    /** Adds to a write the entries that put its new memories before the models. */
    public void enqueue(List<String> ids, List<Change> changes) {
        backlogs.forEach(backlog -> ids.forEach(id -> changes.add(backlog.enqueue(id))));
    }

    public void added(int memories) {
        byModels.forEach(derivation -> derivation.added(memories));
    }

    /** Asks for the built-in summaries, which a compaction or a replay leaves out. */
    public void wantExtracts(String space) {
        builtIn.request(space);
    }

    public void await(String space) {
        builtIn.complete(space);
        modelled.complete(space);
    }

    @Override
    public void close() {
        builtIn.close();
        modelled.close();
    }
}
