package dev.larch.internal.write;

import dev.larch.internal.life.Decay;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;

/** Chooses what a space past its size limit forgets: first what no longer holds, then what has faded most. */
public record Eviction(int sizeLimit, Decay decay) {
    private record Valued(Version version, boolean added, double value) {}

    private static final Comparator<Valued> LEAST_FIRST = Comparator.comparing(Valued::added)
            .thenComparingDouble(Valued::value)
            .thenComparing(Valued::version, Version::compare);

    /**
     * The ids to forget after a write has added some. Those go last, and the very last one stays, as pinned memories
     * do, even if that leaves the space above its limit.
     */
    public List<String> choose(SpaceView state, Instant now, List<String> added) {
        int excess = state.catalog().size() - sizeLimit;
        if (excess <= 0) {
            return List.of();
        }
        Set<String> fresh = new HashSet<>(added);
        Scope current = Scope.current(state, now);
        PriorityQueue<Valued> least = new PriorityQueue<>(LEAST_FIRST.reversed());
        for (Version version : state.catalog().inTimeOrder()) {
            if (!version.pinned && !version.id.equals(added.get(added.size() - 1))) {
                least.add(new Valued(
                        version,
                        fresh.contains(version.id),
                        current.contains(version) ? -decay.fading(current, version) : Double.NEGATIVE_INFINITY));
                if (least.size() > excess) {
                    least.remove();
                }
            }
        }
        return least.stream()
                .sorted(LEAST_FIRST)
                .map(valued -> valued.version().id)
                .toList();
    }
}
