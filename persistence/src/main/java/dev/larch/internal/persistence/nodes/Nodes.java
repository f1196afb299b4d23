package dev.larch.internal.persistence.nodes;

import dev.larch.internal.persistence.NodeStore;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.util.function.Consumer;
import java.util.function.Function;

/** A node store as its space sees it. The defaults suit one that leaves nothing behind. */
public interface Nodes extends NodeStore, AutoCloseable {
    /** Withdraws the saved copy, because the journal is about to move on. */
    default void touch() {}

    /** Whether there are changes, and a place to keep them. */
    default boolean worthSaving() {
        return false;
    }

    /** Lends the index that was saved with these nodes. Release 1.0 kept it among them. */
    default <T> T readIndex(Function<NodeStore, T> reader) {
        return reader.apply(this);
    }

    /** Deletes the index that was saved with these nodes, because it holds something that was erased since. */
    default void dropIndex() {}

    /**
     * Closes the store, and keeps it for {@link NodeCache#restore} with an index that the author fills.
     *
     * @param alike whether that index will be so like the last one that it pays to write only what differs
     */
    default void save(JournalPosition position, Consumer<NodeStore> author, boolean alike) {
        close();
    }

    /** Releases the store. Its files stay only if they are as they were saved. Closing again does nothing. */
    @Override
    default void close() {}
}
