package dev.larch.internal.write;

import dev.larch.Memory;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.FedBack;
import dev.larch.internal.entry.Change.Reembedded;
import dev.larch.internal.entry.Change.Remembered;
import dev.larch.internal.entry.ChangeCodec;
import dev.larch.internal.entry.Leaf;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.model.Embedding;
import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Store;
import dev.larch.internal.persistence.WritePlan;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Spaces;
import dev.larch.internal.state.Version;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * Moves a store to another embedder. New vectors are journalled beside the old ones, so that an interruption loses
 * none, and each space changes over in one step once it has them all.
 */
public final class Reembedding {
    private static final int BATCH = 256;

    private record Batch(Map<Integer, Memory> memories, int next) {}

    private final Spaces spaces;
    private final Embedding embedding;
    private final LongConsumer progress;
    private long done;

    public Reembedding(Spaces spaces, Embedding embedding, LongConsumer progress) {
        this.spaces = spaces;
        this.embedding = embedding;
        this.progress = progress;
    }

    public void run() {
        List<String> names = spaces.use(Store::spaces).stream()
                .filter(name -> !read(name, spaces::isOwn))
                .toList();
        names.forEach(name -> read(name, state -> requireTexts(name, state)));
        for (String name : names) {
            Vectors queries = new Vectors(embedding);
            do {
                queries.embedMissing();
                putBy(name);
            } while (!changeOver(name, queries));
        }
        spaces.label();
    }

    private <T> T read(String name, Function<SpaceView, T> reader) {
        return spaces.use(store -> store.read(name, reader::apply));
    }

    private static SpaceView requireTexts(String name, SpaceView state) {
        for (Version version : state.catalog().all()) {
            Memory memory = state.records().memory(version).build();
            if (memory.vector().isPresent() && Limits.isBlank(memory.text())) {
                throw new IllegalArgumentException(
                        "The memory \"" + version.id + "\" in the space \"" + name
                                + "\" has a vector and no text, so it cannot be embedded again. Export it and forget it first.");
            }
        }
        return state;
    }

    private void putBy(String name) {
        for (int slot = 0; slot >= 0; ) {
            int from = slot;
            Batch batch = read(name, state -> missing(state, from));
            Vectors vectors = new Vectors(embedding);
            batch.memories().values().forEach(vectors::leaves);
            vectors.embedMissing();
            List<JournalEntry> entries = new ArrayList<>();
            batch.memories()
                    .forEach((at, memory) ->
                            entries.add(ChangeCodec.encode(new Reembedded(at, stamp(), vectors.leaves(memory)))));
            done += spaces.use(store -> store.write(name, state -> new WritePlan<>(entries, entries.size())));
            progress.accept(done);
            slot = batch.next();
        }
    }

    /** The next versions without new leaves; {@code next} is -1 after the last. */
    private Batch missing(SpaceView state, int from) {
        Map<Integer, Memory> memories = new LinkedHashMap<>();
        int slot = from;
        for (; slot < state.catalog().slotLimit() && memories.size() < BATCH; slot++) {
            Version version = state.catalog().at(slot);
            if (version != null && newLeaves(state, version).isEmpty()) {
                memories.put(slot, withoutVector(state, version));
            }
        }
        return new Batch(memories, slot < state.catalog().slotLimit() ? slot : -1);
    }

    private String stamp() {
        return embedding.dimensions() + " " + embedding.id();
    }

    private Optional<List<Leaf>> newLeaves(SpaceView state, Version version) {
        return Optional.ofNullable(state.records().reembedded(version))
                .filter(putBy -> putBy.embedder().equals(stamp()))
                .map(Reembedded::leaves);
    }

    /** A caller's own vector belongs to the old embedder, so the text takes its place. */
    private static Memory withoutVector(SpaceView state, Version version) {
        return state.records().memory(version).vector(null).build();
    }

    /** False if something is still missing, as when a replica wrote meanwhile. */
    private boolean changeOver(String name, Vectors queries) {
        try {
            spaces.run(store -> store.rewrite(
                    name,
                    (state, journal) -> emit(state, queries, change -> journal.accept(ChangeCodec.encode(change)))));
            return true;
        } catch (Incomplete e) {
            return false;
        }
    }

    private void emit(SpaceView state, Vectors queries, Consumer<Change> journal) {
        List<Change> annotations = state.annotations().asChanges().stream()
                .map(change -> change instanceof FedBack given
                        ? new FedBack(
                                given.id(),
                                given.feedback(),
                                queries.query(given.feedback().query()))
                        : change)
                .toList();
        if (!queries.complete()) {
            throw new Incomplete();
        }
        journal.accept(spaces.born(state.settings()));
        for (Version version : state.catalog().all()) {
            journal.accept(new Remembered(
                    withoutVector(state, version), newLeaves(state, version).orElseThrow(Incomplete::new)));
        }
        annotations.forEach(journal);
        state.profile().asChanges().forEach(journal);
    }

    private static final class Incomplete extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
