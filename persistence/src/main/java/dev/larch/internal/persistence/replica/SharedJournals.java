package dev.larch.internal.persistence.replica;

import dev.larch.internal.persistence.Store;
import dev.larch.internal.persistence.StoreOptions;
import dev.larch.internal.persistence.journal.Journal;
import java.util.List;
import javax.sql.DataSource;

/** The journals of a store that several replicas read and write. Safe from many threads. */
public interface SharedJournals extends AutoCloseable {
    /** Returns a space's journal, which need not exist yet. */
    Journal journal(String space);

    /** The names of the spaces that have a journal, in any order. */
    List<String> spaces();

    /** See {@link Store#label()}. */
    String label();

    /** See {@link Store#label(String)}. */
    void label(String label);

    @Override
    void close();

    /** Found by {@link java.util.ServiceLoader}. */
    interface Provider {
        /** Returns the journals in a database. */
        SharedJournals connect(DataSource database, StoreOptions options);
    }
}
