package dev.larch;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One user's or one agent's memories. Safe from many threads, and cheap to get again from {@link Larch#space}.
 *
 * <p>When a write returns, it is durable and every later call sees it.
 */
public interface MemorySpace {
    /** The name given to {@link Larch#space}. */
    String name();

    /** Stores a text under a fresh id and returns the stored memory. */
    default Memory remember(String text) {
        return remember(Memory.builder().text(text).build());
    }

    /**
     * Stores a memory and returns it with its id, version and time. The same id with the same content changes nothing;
     * with other content, it makes a new version. A memory with a key and no id is a new version of that key's holder.
     * A new version without a time is dated now, unless it only mends a typo or the memory is no longer the latest word.
     */
    default Memory remember(Memory memory) {
        return rememberAll(List.of(memory)).get(0);
    }

    /**
     * Stores a memory as {@link #remember(Memory)} does, but only if the one with its id is still at a version that the
     * caller has read. It holds against other threads, processes and replicas.
     *
     * @param ifVersion the latest version, or 0 if no memory may have the id yet
     * @throws LarchException with {@link LarchException.Reason#OTHER_VERSION} if it has changed or was forgotten
     */
    default Memory remember(Memory memory, int ifVersion) {
        throw new UnsupportedOperationException("This implementation of MemorySpace has no write at a version.");
    }

    /** Stores memories as {@link #remember(Memory)} does, in order, and all of them or none. */
    List<Memory> rememberAll(List<Memory> memories);

    /**
     * Stores memories from an {@link #export} or another archive, with their histories, and all of them or none.
     * Unlike {@link #rememberAll}, it passes over a memory that equals any earlier version, so an import can be
     * repeated, and a link may name a memory that is yet to come.
     *
     * @return how many were new or changed
     */
    int importAll(List<Memory> memories);

    /** Every memory, replaced and expired ones too, each with its history: in time order, ties in arrival order. */
    Stream<Memory> export();

    /** The latest version of a memory, with its history, even if it has expired or was replaced. */
    Optional<Memory> get(String id);

    /** The current memories that match, in time order, ties in arrival order. They are read as the stream advances. */
    Stream<Memory> list(Filter filter);

    /**
     * One page of {@link #list(Filter)}, for a caller that cannot hold a stream. Writes between pages make it skip
     * nothing; a new version comes where its time and arrival put it. A page of large memories ends early.
     *
     * @param cursor the {@link Page#next} of the page before, or the empty string for the first
     */
    default Page list(Filter filter, String cursor, int limit) {
        throw new UnsupportedOperationException("This implementation of MemorySpace has no pages.");
    }

    /** The last {@code count} memories of {@link #list(Filter)}, oldest first. */
    List<Memory> latest(Filter filter, int count);

    /** The number of memories in {@link #list(Filter)}. None is read, unless the filter has a condition that must. */
    default int count(Filter filter) {
        return (int) list(filter).count();
    }

    /**
     * The words that come right after a {@linkplain Filter#phrase phrase} in the current memories that match, in lower
     * case, with how often each does: the commonest first, ties in alphabetical order. A decoder that picks only from
     * these can only quote.
     */
    default Map<String, Integer> continuations(String after, Filter filter) {
        throw new UnsupportedOperationException("This implementation of MemorySpace has no index of phrases.");
    }

    /** Returns the ten memories that answer a question best. */
    default Recall recall(String query) {
        return recall(Query.builder(query).build());
    }

    /** Finds what answers a query. A recall changes nothing. */
    Recall recall(Query query);

    /**
     * Assembles the next prompt of a session within the query's token budget, which must be set: pinned memories, a
     * summary of the turns that no longer fit, what the query recalls, and the latest turns.
     *
     * @param session the session, or the empty string for the space's latest turns
     */
    WorkingMemory workingMemory(String session, Query query);

    /** As {@link #workingMemory(String, Query)} with nothing recalled, so it calls no model. */
    WorkingMemory workingMemory(String session, int budget);

    /** Erases one memory as {@link #forget(Collection)} does. */
    default void forget(String id) {
        forget(List.of(id));
    }

    /**
     * Erases memories with their histories and all that was derived from them, and the memories that are
     * {@linkplain Link#FORGOTTEN_WITH forgotten with} them. Their bytes leave the files within
     * {@link Larch.Builder#purgeDelay}, or at {@link #compact} or {@link Larch#close}.
     */
    void forget(Collection<String> ids);

    /**
     * Erases what {@link #wouldForget} returns, as {@link #forget(Collection)} does and in one step.
     *
     * @return the ids of the memories that were erased
     */
    default List<String> forget(Filter filter) {
        throw new UnsupportedOperationException("This implementation of MemorySpace forgets only by id.");
    }

    /**
     * The memories that a forget by this filter erases, in time order: each one of which any version matches, even if it
     * has expired or was replaced, and those that are forgotten with them. It changes nothing.
     *
     * @throws IllegalArgumentException if the filter has no condition; {@link #forgetAll} erases everything
     */
    default List<Memory> wouldForget(Filter filter) {
        throw new UnsupportedOperationException("This implementation of MemorySpace forgets only by id.");
    }

    /** Erases the space with its files. It can be written to again. */
    void forgetAll();

    /** Stores an earlier version's content as the newest version, dated now, and returns it. */
    Memory restore(String id, int version);

    /** Links one memory to another; linking again accepts the target's changes. Cycles are refused. */
    void link(String id, String type, String targetId);

    /** Removes a link. */
    void unlink(String id, String type, String targetId);

    /** What the space has worked out about a memory: its status, keywords, neighbours and conflicts. */
    Note note(String id);

    /**
     * The detected conflicts that nobody has settled, oldest memories first. They are read from an index as the stream
     * advances; {@link #note} has one memory's.
     */
    Stream<Conflict> conflicts();

    /**
     * Settles a conflict between two memories, by a link from the one that holds to the other.
     *
     * @param keepOther whether both hold ({@link Link#COEXISTS}); if not, the other is retired ({@link Link#REPLACES})
     */
    default void settle(String id, String otherId, boolean keepOther) {
        link(id, keepOther ? Link.COEXISTS : Link.REPLACES, otherId);
    }

    /**
     * Records how a recalled memory served a query, which moves its rank for similar queries. From approvals on many
     * queries the space also learns how far to trust each {@link Signal}.
     */
    void feedback(String query, String id, Feedback.Type type);

    /** Stores a written correction as a procedural memory, which returns for queries similar to this one. */
    Memory correct(String query, String correction);

    /** A live view of what the space knows of its user. */
    default Profile profile() {
        throw new UnsupportedOperationException("This implementation of MemorySpace has no profile.");
    }

    /** A live, read-only view of one of the trees. */
    TreeView tree(Tree tree);

    /**
     * Waits until the background work that is due has been done: summaries, and any model's.
     *
     * @throws LarchException if a model failed; the built-in summaries are up to date all the same
     */
    void awaitSummaries();

    /** The space's counts. */
    Stats stats();

    /** Verifies the files and the trees, changes nothing, and returns one line for each fault. */
    List<String> check();

    /** Rewrites all of the space's files without what was forgotten. An ordinary purge writes far less. */
    void compact();

    /**
     * Saves everything readable from a damaged journal and moves the original out of the store.
     *
     * @return where the original is now, or empty if the journal was sound
     */
    Optional<Path> repair();
}
