package dev.larch.internal.persistence.space;

import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.journal.Journal;
import dev.larch.internal.persistence.journal.JournalPosition;
import dev.larch.internal.persistence.nodes.NodeCache;
import java.util.Optional;

/** One open space's journal and node cache, with the locks that cover them. */
public interface Lease extends AutoCloseable {
    Journal journal();

    NodeCache cache();

    /** Returns the node store that a clean close left, to start loading from. */
    default Optional<NodeCache.Saved> saved() {
        return cache().restore();
    }

    boolean writable();

    /** Whether nobody else can append. Otherwise the space catches up before each read and write. */
    boolean exclusive();

    /** Whether a clean close keeps the node cache for the next open. */
    default boolean saves() {
        return writable();
    }

    /**
     * Whether the journal is known to end at a place, which lets a read pass a busy space without catching up. Called
     * from any thread, beside other calls.
     */
    default boolean endsAt(JournalPosition position) {
        return false;
    }

    /** Whether the files may hold erased bytes, as noted by this or an earlier lease. */
    default boolean unpurged() {
        return false;
    }

    /** Notes durably that erased bytes are about to be in the files, or that they have left them. */
    default void unpurged(boolean unpurged) {}

    /**
     * Returns the step that records, outside the journal, that it reached a place with so many items. The step is to be
     * run once that place is durable, from any thread, and does nothing after {@link #withdrawTally}.
     */
    default Runnable tally(JournalPosition position, int size) {
        return () -> {};
    }

    /** Deletes that record durably, because the journal is about to be replaced or deleted. */
    default void withdrawTally() {}

    /** Starts the repair of a damaged journal. */
    default Salvage salvage() {
        throw new StorageException(Reason.DAMAGED, "This store cannot repair a space. Restore it from a backup.");
    }

    @Override
    void close();
}
