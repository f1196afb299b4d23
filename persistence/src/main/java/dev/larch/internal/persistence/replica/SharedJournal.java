package dev.larch.internal.persistence.replica;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.journal.Journal;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.util.function.Consumer;

/**
 * A journal that other replicas append to as well.
 *
 * <p>A place's identity is the operation that led to it, and not a name of the whole journal. A database that was
 * restored from a backup reuses sequence numbers for other entries, and only the operation tells the two apart.
 */
public interface SharedJournal extends Journal {
    /** The place after the last entry. May be called beside other calls. */
    JournalPosition end();

    /** Has the next append note, in its own commit, that the journal holds erased bytes. A rewrite or a redaction clears it. */
    void nextAppendErases();

    /** Shows every entry that is there as of one moment, sound or not, and returns the place after them. */
    JournalPosition inspect(Inspector inspector);

    /** Receives a journal that may be damaged. */
    record Inspector(Consumer<JournalEntry> sound, Consumer<JournalEntry> damaged, Consumer<String> faults) {}
}
