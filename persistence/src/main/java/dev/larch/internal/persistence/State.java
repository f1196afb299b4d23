package dev.larch.internal.persistence;

import java.util.Optional;
import java.util.function.Consumer;

/** What a space's journal adds up to. Equal entries in equal order must give equal states. */
public interface State {
    /** Applies the next entry, with no reader or other writer present. */
    void apply(JournalEntry entry);

    /** Called after a run of entries was applied and before anyone reads. */
    void settle();

    /** Puts what is held on the heap into an empty index, for {@link Factory#restore}. Called before a clean close. */
    void save(NodeStore index);

    /** Emits entries that rebuild this state from nothing. Readers may be present; writers are not. */
    void checkpoint(Consumer<JournalEntry> journal);

    /** Whether an entry of this type erases something, whose bytes then have to leave the files by a purge. */
    boolean erases(int entryType);

    /**
     * Plans the edits that take all that was erased out of the journal. If there is no such plan, a purge compacts.
     * Readers may be present; writers are not.
     */
    default Optional<Redaction> redaction() {
        return Optional.empty();
    }

    /** Whether entries of this type are the marks of redactions. */
    default boolean marksRedaction(int entryType) {
        return false;
    }

    /** Whether to redact now though nothing need be erased, so that no one purge has much to write. */
    default boolean redactionIsDue() {
        return false;
    }

    /** Whether so much of the journal was erased that compacting it costs no more than that did. */
    default boolean worthCompacting() {
        return false;
    }

    /** How many items it holds. That is recorded beside the journal, so that a repair can say how many it lost. */
    default int size() {
        return 0;
    }

    /** Makes the states of a store's spaces. */
    interface Factory<S extends State> {
        /** Returns an empty state over an empty node store. */
        S create(String space, NodeStore nodes);

        /**
         * Returns the state that {@link State#save} left in an index, which can be read only during this call. If this
         * throws, the journal is replayed instead: with a warning,
         * unless the reason is {@code NEWER_FORMAT}, which here means any other release's.
         */
        S restore(String space, NodeStore nodes, NodeStore index);

        /** Emits the entries that save the most of a damaged space, the same ones each time. */
        default void rescue(Remains remains, Consumer<JournalEntry> journal) {
            remains.entries(journal, () -> {});
        }
    }
}
