package dev.larch.internal.state;

import dev.larch.internal.persistence.NodeStore;
import dev.larch.internal.persistence.StorageException;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One kind of value in the node store, under keys of its own. */
final class StoredValues {
    enum Kind {
        MEMORY,
        VECTOR,
        PIECE,
        REEMBEDDED,
        TOPIC_EXTRACT,
        TIME_EXTRACT,
        TOPIC_PROSE,
        TIME_PROSE,
        SHAPE,
        IMAGE,
        TOPIC_OUTLINE,
        TIME_OUTLINE
    }

    private final NodeStore nodes;
    private final Kind kind;

    StoredValues(NodeStore nodes, Kind kind) {
        this.nodes = nodes;
        this.kind = kind;
    }

    @SuppressWarnings("EnumOrdinal") // The node store is a cache, with the image's version.
    private long key(int id) {
        return (long) kind.ordinal() << Integer.SIZE | Integer.toUnsignedLong(id);
    }

    /** The ids of this kind's values among some keys. */
    IntStream idsAmong(LongStream keys) {
        return keys.filter(key -> key == key((int) key)).mapToInt(key -> (int) key);
    }

    byte @Nullable [] find(int id) {
        return nodes.get(key(id));
    }

    byte[] get(int id) {
        byte[] value = find(id);
        if (value == null) {
            throw new StorageException(
                    StorageException.Reason.DAMAGED, "The node store lacks " + kind + " " + id + ".");
        }
        return value;
    }

    void put(int id, byte[] value) {
        nodes.put(key(id), value);
    }

    void remove(int id) {
        nodes.remove(key(id));
    }

    /** Removes the values under 0, 1, 2 and so on, up to the first gap. */
    void removeRun() {
        for (int id = 0; find(id) != null; id++) {
            remove(id);
        }
    }
}
