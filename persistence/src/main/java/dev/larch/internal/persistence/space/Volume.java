package dev.larch.internal.persistence.space;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Store;
import java.util.List;
import java.util.Optional;

/** Where a store's spaces live: the heap, a directory or a database. Safe from many threads. */
public interface Volume extends AutoCloseable {
    /**
     * Opens a space, which need not exist. At most one lease per space is asked for, except that a lease that is not
     * writable is closed only after its successor was opened.
     *
     * @param write whether to fail if the lease cannot be writable
     */
    Lease open(String space, boolean write);

    /** The names of the spaces that were written to, in any order. */
    List<String> spaces();

    /** The spaces whose files may hold erased bytes. Asked when the store opens and closes, and once a minute. */
    default List<String> unpurged() {
        return List.of();
    }

    /** See {@link Store#check}. */
    default List<String> check(String space) {
        return List.of();
    }

    /** See {@link Store#faults}. */
    default List<String> faults() {
        return List.of();
    }

    /** One line for each space that {@link #spaces} leaves out because its name is lost. */
    default List<String> nameless() {
        return List.of();
    }

    /** See {@link Store#firstEntry}. */
    default Optional<JournalEntry> firstEntry(String space) {
        return Optional.empty();
    }

    /** Whether a space that was closed can be loaded again. */
    default boolean durable() {
        return true;
    }

    String label();

    void label(String label);

    /** See {@link Store#storage}. */
    String storage();

    @Override
    default void close() {}
}
