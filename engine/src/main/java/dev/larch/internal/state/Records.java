package dev.larch.internal.state;

import dev.larch.Memory;
import dev.larch.internal.entry.Change.Reembedded;
import dev.larch.internal.entry.Change.Remembered;
import dev.larch.internal.entry.ChangeCodec;
import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Leaf;
import dev.larch.internal.entry.MemoryCodec;
import dev.larch.internal.entry.Out;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.NodeStore;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The off-heap part of each version. A long memory's pieces are also kept one by one, so that a leaf reads fast. */
public final class Records {
    private final StoredValues memories;
    private final StoredValues vectors;
    private final StoredValues pieces;
    private final StoredValues reembedded;

    Records(NodeStore nodes) {
        memories = new StoredValues(nodes, StoredValues.Kind.MEMORY);
        vectors = new StoredValues(nodes, StoredValues.Kind.VECTOR);
        pieces = new StoredValues(nodes, StoredValues.Kind.PIECE);
        reembedded = new StoredValues(nodes, StoredValues.Kind.REEMBEDDED);
    }

    /** Stores a version and returns its leaves' texts. */
    List<String> put(int slot, Remembered version) {
        put(slot, version.memory());
        List<String> texts = new ArrayList<>();
        int start = 0;
        for (Leaf leaf : version.leaves()) {
            String piece = version.memory().text().substring(start, start + leaf.length());
            vectors.put(slot + texts.size(), new Out().vector(leaf.vector()).toBytes());
            if (version.leaves().size() > 1) {
                pieces.put(slot + texts.size(), new Out().text(piece).toBytes());
            }
            texts.add(piece);
            start += leaf.length();
        }
        return texts;
    }

    void put(int slot, Memory memory) {
        memories.put(slot, MemoryCodec.write(new Out(), memory).toBytes());
    }

    void put(Reembedded leaves) {
        JournalEntry entry = ChangeCodec.encode(leaves);
        reembedded.put(
                leaves.slot(), new Out().count(entry.type()).bytes(entry.body()).toBytes());
    }

    void remove(Version version) {
        memories.remove(version.slot);
        reembedded.remove(version.slot);
        for (int leaf = version.slot; leaf < version.slot + version.leaves; leaf++) {
            vectors.remove(leaf);
            pieces.remove(leaf);
        }
    }

    /** A version without its links, feedback and history. */
    public Memory.Builder memory(Version version) {
        return MemoryCodec.read(new In(memories.get(version.slot)));
    }

    public float[] vector(int leaf) {
        return new In(vectors.get(leaf)).vector();
    }

    /** A version's whole text. */
    public String text(Version version) {
        return MemoryCodec.readText(new In(memories.get(version.slot)));
    }

    String text(Version version, int leaf) {
        return version.leaves > 1 ? new In(pieces.get(leaf)).text() : MemoryCodec.readText(new In(memories.get(leaf)));
    }

    Remembered whole(Version version) {
        Memory memory = memory(version).build();
        List<Leaf> leaves = new ArrayList<>();
        for (int leaf = version.slot; leaf < version.slot + version.leaves; leaf++) {
            leaves.add(new Leaf((version.leaves > 1 ? text(version, leaf) : memory.text()).length(), vector(leaf)));
        }
        return new Remembered(memory, leaves);
    }

    IntStream slotsAmong(LongStream keys) {
        return memories.idsAmong(keys);
    }

    /**
     * Reads a version for a repair, with no catalog to say how many leaves it has. Throws if a part is missing. The
     * maps may be an earlier release's, so these three kinds of value keep their keys and their bytes.
     */
    Remembered uncatalogued(int slot) {
        Memory memory = MemoryCodec.read(new In(memories.get(slot))).build();
        String text = memory.text();
        if (!memory.searchable() || (memory.vector().isEmpty() && Limits.isBlank(text))) {
            return new Remembered(memory, List.of());
        }
        if (pieces.find(slot) == null) {
            return new Remembered(memory, List.of(new Leaf(text.length(), vector(slot))));
        }
        List<Leaf> leaves = new ArrayList<>();
        for (int start = 0, leaf = slot; start < text.length(); leaf++) {
            String piece = new In(pieces.get(leaf)).text();
            if (!text.startsWith(piece, start)) {
                throw new IllegalStateException("Leaf " + leaf + " is no piece of its memory");
            }
            leaves.add(new Leaf(piece.length(), vector(leaf)));
            start += piece.length();
        }
        return new Remembered(memory, leaves);
    }

    /** The leaves that an unfinished change of embedder has put by for a version. */
    public @Nullable Reembedded reembedded(Version version) {
        byte[] bytes = reembedded.find(version.slot);
        if (bytes == null) {
            return null;
        }
        In in = new In(bytes);
        return (Reembedded) ChangeCodec.decode(new JournalEntry(in.count(), in.bytes()));
    }
}
