package dev.larch.internal.write;

import dev.larch.internal.life.Decay;
import dev.larch.internal.state.Catalog;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** Chooses what a space past its size limit forgets: first what no longer holds, then what has faded most. */
public final class Eviction {
    private final int sizeLimit;
    private final Decay decay;

    /** A queue goes when its space's state does. */
    private final Map<Catalog, EvictionQueue> queues = Collections.synchronizedMap(new WeakHashMap<>());

    public Eviction(int sizeLimit, Decay decay) {
        this.sizeLimit = sizeLimit;
        this.decay = decay;
    }

    public int sizeLimit() {
        return sizeLimit;
    }

    /**
     * The ids to forget after a write has added some. Those go last, and the very last one stays, as pinned memories
     * do, even if that leaves the space above its limit. For the space's one writer.
     */
    public List<String> choose(SpaceView state, Instant now, List<String> added) {
        int excess = state.catalog().size() - sizeLimit;
        if (excess <= 0) {
            return List.of();
        }
        return queues.computeIfAbsent(state.catalog(), unused -> new EvictionQueue(decay))
                .first(excess, Scope.current(state, now), added);
    }
}
