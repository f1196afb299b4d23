package dev.larch.internal.persistence.space;

import dev.larch.internal.persistence.Redaction;
import dev.larch.internal.persistence.State;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.file.Log;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.util.List;
import java.util.Optional;

/**
 * Takes erased bytes out of a space's files: first out of the journal, by a redaction or a compaction, and then out of
 * the saved index. The lease's note of a pending purge goes last. The caller has the space's turn.
 */
final class Purge<S extends State> {
    private final LeasedState<S> leased;
    private final StateHolder<S> holder;

    Purge(LeasedState<S> leased, StateHolder<S> holder) {
        this.leased = leased;
        this.holder = holder;
    }

    /** Does both halves, unless another writer has the space. */
    void run() {
        purgeJournal();
        LoadedState<S> loaded = holder.loaded();
        if (loaded != null
                && !loaded.isEmpty()
                && !loaded.unpurged
                && leased.lease().writable()) {
            loaded.dropIndexIfItHoldsErased();
            endPurge();
        }
    }

    /** Saves the state for a close. The index is saved over the old one, which is a second half that writes less. */
    void runAndSave() {
        LoadedState<S> loaded = holder.loaded();
        boolean purges = loaded != null && leased.needsPurge(loaded);
        if (purges) {
            purgeJournal();
        }
        leased.save();
        if (purges) {
            endPurge();
        }
    }

    /** The first half. A failed journal is opened again on the way, and must not come back as a snapshot. */
    void purgeJournal() {
        if (!leased.tryToWrite()) {
            return;
        }
        LoadedState<S> current = leased.current(true);
        // A purge that a dead process left between its two halves is not taken on trust.
        boolean doubtful = leased.needsPurge(current) && !current.unpurged && !current.redacted;
        if ((doubtful || current.state.worthCompacting()) && !current.isEmpty()) {
            compactIfPossible(current);
            current = leased.current(true);
        }
        while (current.unpurged && !tryPurge(current)) {
            current = leased.current(true);
        }
    }

    /** Redacts if the state says that it is time. If another replica is quicker, its write will. */
    void redactIfDue() {
        LoadedState<S> loaded = holder.loaded();
        if (loaded != null && loaded.state.redactionIsDue()) {
            loaded.state.redaction().ifPresent(redaction -> tryRedact(loaded, redaction));
            loaded.dropIndexIfItHoldsErased();
        }
    }

    /** A redaction needs far less room on the disk. */
    private void compactIfPossible(LoadedState<S> current) {
        try {
            leased.tryRewrite(current, State::checkpoint);
        } catch (StorageException e) {
            Log.warn("A space is compacted at a later purge", e);
        }
    }

    private boolean tryPurge(LoadedState<S> current) {
        Optional<Redaction> redaction = current.state.redaction();
        try {
            if (redaction.isPresent()) {
                return tryRedact(current, redaction.get());
            }
        } catch (StorageException e) {
            if (e.reason() != Reason.DAMAGED || holder.loaded() == null) {
                throw e;
            }
            Log.warn("A journal that was damaged while in use is written again from memory", e);
        }
        return leased.tryRewrite(current, State::checkpoint);
    }

    private boolean tryRedact(LoadedState<S> current, Redaction redaction) {
        long operation = current.unpurged ? JournalPosition.freshPurgeId() : JournalPosition.freshId();
        current.nodes.touch();
        Optional<JournalPosition> end = leased.lease().journal().redact(current.position, operation, redaction);
        if (end.isPresent()) {
            leased.apply(current, List.of(redaction.mark()), end.get(), () -> {});
            current.redacted = true;
            leased.tally(current).run();
        } else {
            leased.fellBehind();
        }
        return end.isPresent();
    }

    private void endPurge() {
        if (leased.lease().unpurged()) {
            leased.lease().cache().deleteLeftovers();
            leased.lease().unpurged(false);
        }
    }
}
