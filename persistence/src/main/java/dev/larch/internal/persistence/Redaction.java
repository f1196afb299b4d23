package dev.larch.internal.persistence;

/**
 * Takes erased bytes out of a journal without moving any entry. The edits and the new entry are made together or not at
 * all. A state must come out the same whether it sees the edited entries from the start, or only from some place on.
 *
 * @param sequences the entries to edit, ascending; a journal's first entry is 1
 * @param mark is appended, and tells every state that the edits were made
 */
@SuppressWarnings("ArrayRecordComponent")
public record Redaction(long[] sequences, Editor editor, JournalEntry mark) {
    /** Is asked any number of times. */
    public interface Editor {
        /** Returns what takes an entry's place. It is no longer, and means the same with zeros after it. */
        JournalEntry edit(long sequence, JournalEntry entry);
    }
}
