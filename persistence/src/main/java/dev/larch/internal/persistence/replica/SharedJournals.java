package dev.larch.internal.persistence.replica;

import dev.larch.internal.persistence.Store;
import dev.larch.internal.persistence.StoreOptions;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** The journals of a store that several replicas read and write. Safe from many threads. */
public interface SharedJournals extends AutoCloseable {
    /** Returns a space's journal, which need not exist yet. The key is a hash of the name. */
    SharedJournal journal(UUID key, String space);

    /** The names of the spaces that have a journal, in any order. */
    List<String> spaces();

    /** The names of some spaces whose journals have held erased bytes for at least so long, the oldest first. */
    List<String> unpurged(Duration age);

    /**
     * Returns the keys of the copies whose place is not in their space's journal: it was compacted or erased since, the
     * database went back in time, or the copy is of another database.
     *
     * @param orUnpurged whether to add those whose journal holds erased bytes, or was purged after their place
     */
    Set<UUID> outdated(Map<UUID, JournalPosition> copies, boolean orUnpurged);

    /**
     * Runs the steps of one call to a store. Once any thread has found the database down, the remaining steps fail at
     * once, so a call that waited behind others does not add its time-out to theirs.
     */
    <T> T asOneCall(Supplier<T> steps);

    /** See {@link Store#label()}. */
    String label();

    /** See {@link Store#label(String)}. Fails if another replica has set another label since this one read it. */
    void label(String label);

    @Override
    void close();

    /** Found by {@link java.util.ServiceLoader}. */
    interface Provider {
        /** Returns the journals in a database, for whose answer a call waits no longer than the time-out. */
        SharedJournals connect(DataSource database, Duration timeout, StoreOptions options);
    }
}
