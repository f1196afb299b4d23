package dev.larch.internal.persistence.nodes;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Nodes that belong in no file, such as those that a snapshot replays: Chronicle maps in native memory.
 *
 * <p>The first few megabytes in the JVM stay on the heap, which spares a short process the start of Chronicle.
 */
public final class ScratchNodes implements Nodes {
    private static final int OVERHEAD = 48;
    private static final AtomicLong SHARED_ALLOWANCE =
            new AtomicLong(Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 32));

    private final AtomicLong allowance;
    private final HeapNodes first = new HeapNodes();
    private final MapNodes rest = MapNodes.empty(null);
    private long borrowed;

    public ScratchNodes() {
        this(SHARED_ALLOWANCE);
    }

    ScratchNodes(AtomicLong allowance) {
        this.allowance = allowance;
    }

    @Override
    public byte @Nullable [] get(long key) {
        byte[] value = first.get(key);
        return value != null ? value : rest.get(key);
    }

    @Override
    public void put(long key, byte[] value) {
        remove(key);
        long cost = cost(value);
        if (allowance.getAndUpdate(left -> left >= cost ? left - cost : left) >= cost) {
            borrowed += cost;
            first.put(key, value);
        } else {
            rest.put(key, value);
        }
    }

    @Override
    public void remove(long key) {
        byte[] value = first.get(key);
        if (value == null) {
            rest.remove(key);
        } else {
            first.remove(key);
            giveBack(cost(value));
        }
    }

    @Override
    public void close() {
        giveBack(borrowed);
        rest.close();
    }

    private void giveBack(long bytes) {
        borrowed -= bytes;
        allowance.addAndGet(bytes);
    }

    private static long cost(byte[] value) {
        return OVERHEAD + (long) value.length;
    }
}
