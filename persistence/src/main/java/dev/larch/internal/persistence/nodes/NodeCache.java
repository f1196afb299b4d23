package dev.larch.internal.persistence.nodes;

import dev.larch.internal.persistence.journal.JournalPosition;
import java.util.Optional;

/** Makes one space's node stores, and finds the one that a clean close left. */
public interface NodeCache {
    /** Returns an empty node store. An earlier one may still be in use. */
    Nodes create();

    /** Returns the node store that was last saved, if there is one and it is intact. */
    default Optional<Saved> restore() {
        return Optional.empty();
    }

    /** Deletes whatever is kept, apart from node stores that are in use. */
    default void clear() {}

    /** Deletes what belongs to no node store that is in use or saved. */
    default void deleteLeftovers() {}

    /** A node store, and the place in the journal that it reflects. */
    record Saved(Nodes nodes, JournalPosition position) {}
}
