package dev.larch.internal.background;

import dev.larch.internal.call.Models;
import dev.larch.internal.state.Spaces;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A store's background work. */
public final class Background implements AutoCloseable {
    private static final int REVIEWS_PER_TURN = 16;

    private final Extracts extracts;
    private final @Nullable Prose prose;
    private final Reviews reviews;
    private final Lane builtIn;
    private final Lane modelled;
    private final boolean usesModels;
    private final Map<String, Integer> writers = new ConcurrentHashMap<>();

    /** With {@code shared}, other replicas write to the same spaces. */
    public Background(Spaces spaces, Models models, Clock clock, @Nullable Executor executor, boolean shared) {
        extracts = new Extracts(spaces, clock);
        prose = models.summarizer() == null ? null : new Prose(spaces, models, clock, shared);
        reviews = new Reviews(spaces, models, clock);
        usesModels = prose != null || models.tagger() != null || models.judge() != null;
        builtIn = new Lane("summaries", this::extract, executor, writers::containsKey, Duration.ofSeconds(10));
        modelled = new Lane(
                "models",
                (space, busy) -> callModels(space, false, busy),
                executor,
                writers::containsKey,
                Duration.ofMinutes(10));
    }

    private Optional<Duration> extract(String space, BooleanSupplier busy) {
        extracts.refresh(space, false, busy);
        return Optional.empty();
    }

    /** Summaries are written even if a review fails, or a broken tagger would hold them up for its whole queue. */
    private Optional<Duration> callModels(String space, boolean complete, BooleanSupplier busy) {
        boolean more;
        Optional<Duration> again;
        try {
            more = reviews.run(space, complete ? Integer.MAX_VALUE : REVIEWS_PER_TURN);
        } finally {
            again = prose == null ? Optional.empty() : prose.refresh(space, complete, busy);
        }
        return more ? Optional.of(Duration.ZERO) : again;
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
        if (usesModels) {
            modelled.request(space);
        }
        return result;
    }

    /** Notes the memories that one write has added. */
    public void added(String space, List<String> ids) {
        reviews.add(space, ids);
        if (prose != null && !ids.isEmpty()) {
            prose.earn(ids.size());
        }
    }

    /** Asks for the built-in summaries, which a compaction or a replay leaves out. */
    public void wantExtracts(String space) {
        builtIn.request(space);
    }

    public void await(String space) {
        builtIn.alone(() -> extracts.refresh(space, true, () -> false));
        modelled.alone(() -> callModels(space, true, () -> false));
    }

    @Override
    public void close() {
        builtIn.close();
        modelled.close();
    }
}
