package dev.larch.internal.persistence.nodes;

import dev.larch.internal.persistence.file.LockFile;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Saved maps that other processes may be reading too, under a private layer that takes the changes. */
final class OverlayNodes implements Nodes {
    private final List<MapReader> saved;
    private final LockFile.@Nullable Hold hold;
    private final Nodes changes = new ScratchNodes();
    private final LongOpenHashSet changed = new LongOpenHashSet();

    OverlayNodes(List<MapReader> saved, LockFile.@Nullable Hold hold) {
        this.saved = new ArrayList<>(saved);
        this.hold = hold;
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
