package dev.larch.internal.persistence;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A set of named spaces, each opened on first use and closed again when idle. Safe from many threads.
 *
 * <p>A space has any number of readers or one applier. A state must not be kept past the call that lent it. A space
 * that was never written to reads as empty and has no files. Failures are {@link StorageException}s; what a callback
 * throws passes through unchanged.
 */
public interface Store<S extends State> extends AutoCloseable {
    /** Runs a reader on a state that holds every acknowledged write. */
    <T> T read(String space, Function<S, T> reader);

    /** Runs a reader on the state as it is here, which may lack what others wrote since the last read or write. */
    <T> T peek(String space, Function<S, T> reader);

    /**
     * Plans a change on the current state, journals it, applies it, and returns once it is durable. The planner only
     * reads, and runs again if another replica wrote first.
     */
    <T> T write(String space, Function<S, WritePlan<T>> planner);

    /**
     * Changes derived data, which is not journalled, in the state that {@link #peek} sees and with no reader present.
     * Also allowed in a read-only store. Does nothing to a space that has no journal, such as one that was just erased.
     */
    void derive(String space, Consumer<S> change);

    /** Replaces the journal by a checkpoint and rewrites the node store, which frees the room of what was erased. */
    void compact(String space);

    /** Replaces the journal, in one step, by the entries that the author emits, and rebuilds the state from them. */
    void rewrite(String space, BiConsumer<S, Consumer<JournalEntry>> author);

    /** Deletes a space with all its files. */
    void erase(String space);

    /** The names of the spaces that were written to, sorted. One whose name is lost shows only in {@link #faults}. */
    List<String> spaces();

    /** One line for each fault that shows without reading a journal through. A space's lines start with its name. */
    List<String> faults();

    /** The first entry of a space's journal, if that can be read without loading the space. */
    Optional<JournalEntry> firstEntry(String space);

    /** Reads a space's files through, changes nothing, and returns one line for each fault, with its place. */
    List<String> check(String space);

    /** Saves all that a damaged space's files still hold, and keeps the originals; empty if it is sound. */
    Optional<Repaired> repair(String space);

    /**
     * Copies every space, each as of one moment, into a store that has none. Writes may go on meanwhile. If some are
     * damaged, the copy is finished without them and a failure names them.
     */
    void copyTo(Store<?> target);

    /** A line that the store keeps for its owner, such as the embedder's identity; empty until it is set. */
    String label();

    /** Sets {@link #label()} durably. */
    void label(String label);

    /** Where the nodes are: {@code chronicle} or {@code heap}. */
    String storage();

    /** Purges what was erased, saves the open spaces and releases them. */
    @Override
    void close();
}
