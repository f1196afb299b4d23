package dev.larch.internal.persistence.nodes;

import dev.larch.internal.persistence.NodeStore;
import dev.larch.internal.persistence.journal.JournalPosition;

/** A node store as its space sees it. The defaults suit one that leaves nothing behind. */
public interface Nodes extends NodeStore, AutoCloseable {
    /** Withdraws the saved copy, because the journal is about to move on. */
    default void touch() {}

    /** Whether there are changes, and a place to keep them. */
    default boolean worthSaving() {
        return false;
    }

    /** Closes the store and keeps it for {@link NodeCache#restore}. */
    default void save(JournalPosition position) {
        close();
    }

    /** Releases the store. Its files stay only if they are as they were saved. Closing again does nothing. */
    @Override
    default void close() {}
}
