package dev.larch.internal.persistence.journal;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Redaction;
import dev.larch.internal.persistence.StorageException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One space's entries, in order. Only {@link #force} and {@link #isOpen} are called beside other calls.
 *
 * <p>Failures are {@link StorageException}s; what a callback throws passes through unchanged.
 */
public interface Journal extends AutoCloseable {
    /**
     * Replays the whole batches that follow a place, and returns the place after them. If {@code from} is not a place
     * in the present journal, the replay restarts and gets every entry. From {@link JournalPosition#NONE} it need not restart.
     */
    JournalPosition readAfter(JournalPosition from, Replay replay);

    /**
     * Appends a batch, whole or not at all, and returns the place after it.
     *
     * @param operation tells this append from all others, for a journal that has to find out whether it arrived
     * @return empty, with nothing appended, if the journal does not end at {@code expected}
     */
    Optional<JournalPosition> append(JournalPosition expected, long operation, List<JournalEntry> entries);

    /**
     * Makes a redaction's edits and appends its mark, durably and in one step, and returns the place after the mark.
     * A reader that sees an edited entry sees all later edits and the mark too. It may see zeros after the entry.
     *
     * @return empty, with nothing changed, if the journal does not end at {@code expected}
     */
    Optional<JournalPosition> redact(JournalPosition expected, long operation, Redaction redaction);

    /** Returns once everything before a place is durable. Concurrent callers share the work. */
    default void force(JournalPosition upTo) {}

    /** Takes back the last append, which could not be applied, unless others may have built on it. */
    default void retract() {}

    /**
     * Replaces all entries, durably and in one step, by those that the author emits, under a new identity.
     *
     * @return empty, with nothing changed, if the journal does not end at {@code expected}
     */
    Optional<JournalPosition> rewrite(JournalPosition expected, Consumer<Consumer<JournalEntry>> author);

    /** Deletes all entries durably. The journal then ends at {@link JournalPosition#NONE}. */
    void erase();

    /** False once the journal has dropped entries that it could not make durable; the space is then loaded again. */
    default boolean isOpen() {
        return true;
    }

    @Override
    default void close() {}

    /** Receives a journal's entries. */
    interface Replay {
        /** Says that what was replayed before no longer counts. Comes before any entry. */
        void restart();

        /** Takes the next entry. */
        void accept(JournalEntry entry);
    }
}
