package dev.larch.internal.persistence.space;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Repaired;
import dev.larch.internal.persistence.State;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.file.Log;
import dev.larch.internal.persistence.nodes.NodeCache;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/** Writes a damaged journal again: from a whole state if there is one, which loses nothing, or else from the remains. */
final class SpaceRepair<S extends State> {
    private final String space;
    private final State.Factory<S> factory;
    private final Salvage salvage;
    private final BitSet refused = new BitSet();

    SpaceRepair(String space, State.Factory<S> factory, Salvage salvage) {
        this.space = space;
        this.factory = factory;
        this.salvage = salvage;
    }

    Repaired fromState(S whole) {
        return new Repaired(salvage.replace(whole::checkpoint), whole.size(), OptionalInt.of(0));
    }

    Repaired fromFiles() {
        Optional<NodeCache.Saved> whole = salvage.wholeMaps();
        LoadedState<S> saved =
                whole.map(maps -> LoadedState.restored(space, factory, maps)).orElse(null);
        if (saved != null) {
            try (saved.nodes) {
                return fromState(saved.state);
            }
        }
        OptionalInt trial = tryRemains();
        while (trial.isEmpty()) {
            Log.warn("A repair leaves out " + refused.cardinality() + " entries that depend on lost ones");
            trial = tryRemains();
        }
        int kept = trial.getAsInt();
        // Maps whose index is another release's still hold every item.
        OptionalInt held = salvage.recordedSize().isEmpty() && whole.isPresent() ? trial : salvage.recordedSize();
        Path original = salvage.replace(out -> rescue((index, entry) -> out.accept(entry)));
        return new Repaired(
                original,
                kept,
                held.stream().map(size -> Math.max(0, size - kept)).findAny());
    }

    /**
     * Returns the size of the state that the remains give, or nothing if more entries had to be refused. One that fails
     * may leave half a change, so only a pass without a failure shows that the rest is sound.
     */
    private OptionalInt tryRemains() {
        int before = refused.cardinality();
        LoadedState<S> trial = LoadedState.empty(space, factory, salvage::scratch);
        try (trial.nodes) {
            rescue((index, entry) -> {
                try {
                    trial.apply(entry);
                    if (trial.state.marksRedaction(entry.type())) {
                        // Or the state might put off the entries that follow, and fail at the wrong one.
                        trial.state.settle();
                    }
                } catch (RuntimeException e) {
                    if (e instanceof StorageException failure && failure.reason() == Reason.NEWER_FORMAT) {
                        throw e;
                    }
                    refused.set(index);
                }
            });
            return refused.cardinality() > before ? OptionalInt.empty() : OptionalInt.of(trial.state.size());
        }
    }

    private void rescue(BiConsumer<Integer, JournalEntry> entries) {
        AtomicInteger count = new AtomicInteger();
        factory.rescue(salvage, entry -> {
            int index = count.getAndIncrement();
            if (!refused.get(index)) {
                entries.accept(index, entry);
            }
        });
    }
}
