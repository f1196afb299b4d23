package dev.larch.internal.persistence.nodes;

import dev.larch.internal.persistence.file.LockFile;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import org.jspecify.annotations.Nullable;

/** Saved nodes that other processes may be reading too, under a private layer that takes the changes. */
final class OverlayNodes implements Nodes {
    private final Nodes saved;
    private final Nodes changes;
    private final LockFile.Hold hold;
    private final LongOpenHashSet changed = new LongOpenHashSet();

    OverlayNodes(Nodes saved, Nodes changes, LockFile.Hold hold) {
        this.saved = saved;
        this.changes = changes;
        this.hold = hold;
    }

    @Override
    public byte @Nullable [] get(long key) {
        return (changed.contains(key) ? changes : saved).get(key);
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
                saved) {
            changes.close();
        }
    }
}
