package dev.larch.internal.persistence.nodes;

import dev.larch.internal.persistence.NodeStore;
import dev.larch.internal.persistence.file.LockFile;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Saved maps that other processes may be reading too, under a private layer that takes the changes. */
final class OverlayNodes implements Nodes {
    private final Path directory;
    private final @Nullable IndexFile index;
    private final List<MapReader> saved;
    private final LockFile.@Nullable Hold hold;
    private final Nodes changes = new ScratchNodes();
    private final LongOpenHashSet changed = new LongOpenHashSet();

    /** Verifies and opens the maps that a manifest vouches for. */
    OverlayNodes(Path directory, Manifest manifest, LockFile.@Nullable Hold hold) throws IOException {
        this.directory = directory;
        this.index = manifest.index();
        this.saved = manifest.readers(directory);
        this.hold = hold;
    }

    @Override
    public <T> T readIndex(Function<NodeStore, T> reader) {
        return index == null ? reader.apply(this) : index.read(directory, reader);
    }

    @Override
    public byte @Nullable [] get(long key) {
        return changed.contains(key) ? changes.get(key) : MapNodes.join(key, this::stored);
    }

    private byte @Nullable [] stored(long key) {
        for (int i = saved.size() - 1; i >= 0; i--) {
            byte[] value = saved.get(i).get(key);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    @Override
    public void put(long key, byte[] value) {
        changed.add(key);
        changes.put(key, value);
    }

    @Override
    public void remove(long key) {
        changed.add(key);
        changes.remove(key);
    }

    @Override
    public void close() {
        try (hold;
                changes) {
            saved.forEach(MapReader::close);
            saved.clear();
        }
    }
}
