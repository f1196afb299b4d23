package dev.larch.internal.persistence.nodes;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import org.jspecify.annotations.Nullable;

/** Nodes on the Java heap. */
public final class HeapNodes implements Nodes {
    private final Long2ObjectOpenHashMap<byte[]> values = new Long2ObjectOpenHashMap<>();

    @Override
    public byte @Nullable [] get(long key) {
        return values.get(key);
    }

    @Override
    public void put(long key, byte[] value) {
        values.put(key, value);
    }

    @Override
    public void remove(long key) {
        values.remove(key);
    }
}
