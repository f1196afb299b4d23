package dev.larch;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.NodeStore;
import dev.larch.internal.persistence.State;
import dev.larch.internal.persistence.Store;
import dev.larch.internal.persistence.StoreOptions;
import dev.larch.internal.persistence.Stores;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** A state that only notes which types of entry it has seen. */
final class EntryTypes implements State {
    final Set<Integer> seen = new TreeSet<>();

    static Store<EntryTypes> open(Path store, boolean readOnly) {
        return Stores.open(
                store, new StoreOptions(true, readOnly, false, Duration.ofDays(1), 1), new State.Factory<>() {
                    @Override
                    public EntryTypes create(String space, NodeStore nodes) {
                        return new EntryTypes();
                    }

                    @Override
                    public EntryTypes restore(String space, NodeStore nodes, NodeStore index) {
                        throw new UnsupportedOperationException("Replay the journal.");
                    }
                });
    }

    @Override
    public void apply(JournalEntry entry) {
        seen.add(entry.type());
    }

    @Override
    public void settle() {}

    @Override
    public void save(NodeStore index) {}

    @Override
    public void checkpoint(Consumer<JournalEntry> journal) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean erases(int entryType) {
        return false;
    }
}
