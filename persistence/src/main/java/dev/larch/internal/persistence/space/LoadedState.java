package dev.larch.internal.persistence.space;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.State;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.file.Log;
import dev.larch.internal.persistence.journal.JournalPosition;
import dev.larch.internal.persistence.nodes.NodeCache;
import dev.larch.internal.persistence.nodes.Nodes;
import org.jspecify.annotations.Nullable;

/** A state with its node store, and how far into the journal they reach. Guarded by its space's locks. */
final class LoadedState<S extends State> {
    /** After more entries, so much of an index differs that looking for what does not is a waste. */
    private static final int FEW_ENTRIES = 1000;

    final S state;
    final Nodes nodes;
    JournalPosition position;

    /** Whether bytes that were erased are still in the journal. */
    boolean unpurged;

    /** Whether anything was erased since the index was saved. */
    boolean indexHoldsErased;

    /** Whether this process has seen a redaction of its own through to its end. */
    boolean redacted;

    private long applied;

    private LoadedState(S state, Nodes nodes, JournalPosition position) {
        this.state = state;
        this.nodes = nodes;
        this.position = position;
    }

    static <S extends State> LoadedState<S> empty(String space, State.Factory<S> factory, NodeCache cache) {
        Nodes nodes = cache.create();
        try {
            return new LoadedState<>(factory.create(space, nodes), nodes, JournalPosition.NONE);
        } catch (RuntimeException | Error e) {
            nodes.close();
            throw e;
        }
    }

    /** Returns the state that a clean close left, or null if the factory cannot use it. */
    static <S extends State> @Nullable LoadedState<S> restored(
            String space, State.Factory<S> factory, NodeCache.Saved saved) {

        LoadedState<S> loaded = null;
        try {
            S state = saved.nodes().readIndex(index -> factory.restore(space, saved.nodes(), index));
            loaded = new LoadedState<>(state, saved.nodes(), saved.position());
        } catch (RuntimeException e) {
            if (!(e instanceof StorageException refusal && refusal.reason() == Reason.NEWER_FORMAT)) {
                Log.warn("A space is replayed from its journal, because its saved state could not be read", e);
            }
        } finally {
            if (loaded == null) {
                saved.nodes().close();
            }
        }
        return loaded;
    }

    void apply(JournalEntry entry) {
        applied++;
        unpurged = state.erases(entry.type()) || (unpurged && !state.marksRedaction(entry.type()));
        indexHoldsErased |= unpurged;
        state.apply(entry);
    }

    void dropIndexIfItHoldsErased() {
        if (indexHoldsErased) {
            nodes.dropIndex();
        }
    }

    boolean isEmpty() {
        return position.equals(JournalPosition.NONE);
    }

    /** Closes the node store, for the next open to start from if that is possible. */
    void save() {
        try (nodes) {
            if (nodes.worthSaving() && !isEmpty() && !unpurged) {
                nodes.save(position, state::save, applied <= FEW_ENTRIES);
            }
        }
    }
}
