package dev.larch.internal.write;

import dev.larch.Filter;
import dev.larch.LarchException;
import dev.larch.Memory;
import dev.larch.internal.derive.Derivations;
import dev.larch.internal.derive.PublishedPath;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Erased;
import dev.larch.internal.model.Embedding;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Spaces;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Runs writes: rehearse, embed what is missing, commit, and then tell the background. */
public record Writer(
        Spaces spaces,
        Embedding embedding,
        Derivations derivations,
        PublishedPath publishedPath,
        Eviction eviction,
        LanguageNotice notice,
        Clock clock) {
    private record Done<T>(T result, List<String> added, boolean published, boolean overfull, int leavesBefore) {}

    /**
     * Stores a batch by one of a draft's methods. The published rule summarizes between inserts, so there the batch is
     * checked as a whole and then stored one memory at a time.
     */
    public <T> List<T> store(String space, List<Memory> memories, BiFunction<Draft, List<Memory>, T> method) {
        Vectors vectors = new Vectors(embedding);
        return derivations.around(space, () -> {
            boolean published = rehearse(space, vectors, draft -> method.apply(draft, memories));
            boolean linked =
                    memories.stream().anyMatch(memory -> !memory.links().isEmpty());
            List<List<Memory>> batches =
                    published && !linked ? memories.stream().map(List::of).toList() : List.of(memories);
            return batches.stream()
                    .map(batch -> commit(space, vectors, draft -> method.apply(draft, batch)))
                    .toList();
        });
    }

    public <T> T edit(String space, Function<Draft, T> edit) {
        return derivations.around(space, () -> commit(space, new Vectors(embedding), edit));
    }

    /** Refuses a bad batch before it costs an embedding, and says whether the space follows the published rule. */
    private boolean rehearse(String space, Vectors vectors, Function<Draft, ?> edit) {
        return spaces.read(space, state -> {
            Objects.requireNonNull(edit.apply(new Draft(state, vectors, clock.instant())));
            return !state.settings().balanced();
        });
    }

    private <T> T commit(String space, Vectors vectors, Function<Draft, T> edit) {
        Done<T> done;
        do {
            vectors.embedMissing();
            done = spaces.write(space, (state, changes) -> {
                Draft draft = new Draft(state, vectors, clock.instant());
                T result = edit.apply(draft);
                if (vectors.complete()) {
                    changes.addAll(draft.changes());
                    derivations.enqueue(draft.addedIds(), changes);
                }
                if (!changes.isEmpty()) {
                    // First, or a disk with no room for the label would fail a write that it had kept.
                    spaces.labelIfNew();
                }
                List<String> added = draft.addedIds();
                return new Done<>(
                        result,
                        added,
                        !state.settings().balanced(),
                        (long) state.catalog().size() + added.size() > eviction.sizeLimit(),
                        state.leafLimit());
            });
        } while (!vectors.complete());
        if (!done.added().isEmpty()) {
            afterInsert(space, done);
        }
        return done.result();
    }

    private void afterInsert(String space, Done<?> done) {
        derivations.added(done.added().size());
        notice.afterInsert(space, done.leavesBefore());
        if (done.overfull()) {
            evict(space, done.added());
        }
        if (done.published()) {
            done.added().forEach(id -> publishedPath.refresh(space, id));
        }
    }

    /** The write is durable by now and must not fail, so what cannot be evicted is left to the next one. */
    private void evict(String space, List<String> added) {
        try {
            spaces.write(
                    space, (state, changes) -> forget(state, eviction.choose(state, clock.instant(), added), changes));
        } catch (LarchException e) {
            System.getLogger("dev.larch")
                    .log(
                            System.Logger.Level.WARNING,
                            "A space stays above its size limit until its next write: {0}",
                            e.getMessage());
        }
    }

    /** Forgets all of these memories, or none if one is unknown. */
    public List<String> forget(String space, Collection<String> ids) {
        return erase(space, forgetting -> forgetting.reach(ids));
    }

    public List<String> forget(String space, Filter filter) {
        return erase(
                space,
                forgetting -> forgetting.reach(filter).stream()
                        .map(version -> version.id)
                        .toList());
    }

    private List<String> erase(String space, Function<Forgetting, List<String>> choice) {
        return derivations.around(
                space,
                () -> spaces.write(space, (state, changes) -> {
                    List<String> ids = List.copyOf(choice.apply(new Forgetting(state)));
                    forget(state, ids, changes);
                    return ids;
                }));
    }

    private static boolean forget(SpaceView state, List<String> ids, List<Change> changes) {
        List<Integer> slots = ids.stream()
                .flatMap(id -> state.catalog().versions(id).stream())
                .map(version -> version.slot)
                .toList();
        return !ids.isEmpty() && changes.add(new Erased(slots, ids));
    }
}
