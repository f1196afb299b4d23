package dev.larch.internal.state;

import dev.larch.Memory;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Blank;
import dev.larch.internal.entry.Change.Created;
import dev.larch.internal.entry.Change.Erased;
import dev.larch.internal.entry.Change.Forgotten;
import dev.larch.internal.entry.Change.Gone;
import dev.larch.internal.entry.Change.Kept;
import dev.larch.internal.entry.Change.Outlined;
import dev.larch.internal.entry.Change.Reembedded;
import dev.larch.internal.entry.Change.Remembered;
import dev.larch.internal.entry.Change.ShapeEnd;
import dev.larch.internal.entry.Change.ShapePage;
import dev.larch.internal.entry.ChangeCodec;
import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.NodeStore;
import dev.larch.internal.persistence.Remains;
import dev.larch.internal.persistence.StorageException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Joins what is left of a journal with the versions that only the maps still hold. Each of those goes back where its
 * entry was lost, so that later links, versions and erasures find it. Links and feedback are in the journal alone.
 */
final class Rescue {
    /** Tells versions apart across journals, in which they have different slots. Tags are left out, since they change. */
    private record VersionKey(String id, int version, Instant time, int textHash) {
        VersionKey(Memory memory) {
            this(memory.id(), memory.version(), memory.time(), memory.text().hashCode());
        }
    }

    private final Remains remains;
    private final Records records;
    private final Consumer<JournalEntry> journal;
    private final Map<VersionKey, Integer> slots = new HashMap<>();
    private final NavigableSet<Integer> inBoth = new TreeSet<>();
    private final NavigableSet<Integer> onlyInMaps = new TreeSet<>();
    private Created settings;
    private int lastSlot = -1;

    /** Whether an entry may be missing so far, after which no outline fits. */
    private boolean broken;

    Rescue(Created defaults, Remains remains, Consumer<JournalEntry> journal) {
        this.settings = defaults;
        this.remains = remains;
        this.records = new Records(new RemainingNodes(remains));
        this.journal = journal;
    }

    void run() {
        records.slotsAmong(remains.keys())
                .forEach(slot -> fromMaps(slot).ifPresent(found -> slots.put(new VersionKey(found.memory()), slot)));
        onlyInMaps.addAll(slots.values());
        readJournal((entry, change) -> survey(change), () -> {});
        boolean renumbers = !onlyInMaps.isEmpty();
        journal.accept(ChangeCodec.encode(settings));
        readJournal((entry, change) -> pass(entry, change, renumbers), () -> {
            broken = true;
            emitBefore(inBoth.higher(lastSlot));
        });
        emitBefore(null);
    }

    private void survey(Change change) {
        if (change instanceof Created created) {
            settings = created;
        }
        version(change).map(found -> slots.get(new VersionKey(found.memory()))).ifPresent(slot -> {
            onlyInMaps.remove(slot);
            inBoth.add(slot);
        });
    }

    /** A checkpoint's slots and shape leave no room for more versions. Vectors that were put by are embedded again. */
    private void pass(JournalEntry entry, Change change, boolean renumbers) {
        Optional<Remembered> version = version(change);
        version.map(found -> slots.get(new VersionKey(found.memory()))).ifPresent(slot -> {
            emitBefore(slot);
            lastSlot = slot;
        });
        boolean placesLeaves = change instanceof ShapePage || change instanceof ShapeEnd || change instanceof Gone;
        if (renumbers && version.isPresent()) {
            journal.accept(ChangeCodec.encode(version.get()));
        } else if (change instanceof Erased erased) {
            // Slots may have shifted, and would then name other memories.
            journal.accept(ChangeCodec.encode(erased.ids().isEmpty() ? new Blank() : new Forgotten(erased.ids())));
        } else if (change instanceof Reembedded || (change instanceof Outlined && (renumbers || broken))) {
            journal.accept(ChangeCodec.encode(new Blank()));
        } else if (!(renumbers && placesLeaves) && !(change instanceof Created)) {
            journal.accept(entry);
        }
    }

    private void emitBefore(@Nullable Integer limit) {
        NavigableSet<Integer> due = limit == null ? onlyInMaps : onlyInMaps.headSet(limit, false);
        for (int slot : due) {
            fromMaps(slot)
                    .filter(found ->
                            found.leaves().stream().allMatch(leaf -> leaf.vector().length == settings.dimensions()))
                    .ifPresent(found -> journal.accept(ChangeCodec.encode(found)));
        }
        due.clear();
    }

    private static Optional<Remembered> version(Change change) {
        if (change instanceof Kept kept) {
            return Optional.of(kept.version());
        }
        return change instanceof Remembered version ? Optional.of(version) : Optional.empty();
    }

    private Optional<Remembered> fromMaps(int slot) {
        try {
            return Optional.of(records.uncatalogued(slot));
        } catch (RuntimeException halfWrittenOrGarbled) {
            return Optional.empty();
        }
    }

    private void readJournal(BiConsumer<JournalEntry, Change> changes, Runnable gap) {
        remains.entries(entry -> decode(entry).ifPresentOrElse(change -> changes.accept(entry, change), gap), gap);
    }

    private static Optional<Change> decode(JournalEntry entry) {
        try {
            return Optional.of(ChangeCodec.decode(entry));
        } catch (StorageException e) {
            if (e.reason() != StorageException.Reason.DAMAGED) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private record RemainingNodes(Remains remains) implements NodeStore {
        @Override
        public byte @Nullable [] get(long key) {
            return remains.get(key);
        }

        @Override
        public void put(long key, byte[] value) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void remove(long key) {
            throw new UnsupportedOperationException();
        }
    }
}
