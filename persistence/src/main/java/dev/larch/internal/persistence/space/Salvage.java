package dev.larch.internal.persistence.space;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.Remains;
import dev.larch.internal.persistence.nodes.NodeCache;
import dev.larch.internal.persistence.nodes.Nodes;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** A damaged space during its repair. Nothing of it is changed before {@link #replace}. */
public interface Salvage extends Remains, AutoCloseable {
    /** Returns the maps that a clean close left, if they are intact and no other file knows of a later write. */
    Optional<NodeCache.Saved> wholeMaps();

    /** How many items the space was last recorded to hold. */
    OptionalInt recordedSize();

    /** Returns an empty node store that leaves the remains as they are. */
    Nodes scratch();

    /** Keeps a copy of the originals, puts the author's entries in the journal's place, and returns where the copy is. */
    Path replace(Consumer<Consumer<JournalEntry>> author);

    @Override
    default void close() {}
}
