package dev.larch.internal.write;

import dev.larch.internal.life.Decay;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceState;
import dev.larch.internal.state.Version;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Chooses what a space past its size limit forgets: first what no longer holds, then what has faded most. */
public record Eviction(int sizeLimit, Decay decay) {
    private record Valued(Version version, double value) {}

    private static final Comparator<Valued> LEAST_FIRST =
            Comparator.comparingDouble(Valued::value).thenComparing(Valued::version, Version::compare);

    /** The ids to forget. Pinned memories stay, even if that leaves the space above its limit. */
    public List<String> choose(SpaceState state, Instant now) {
        int excess = state.catalog().size() - sizeLimit;
        if (excess <= 0) {
            return List.of();
        }
        Scope current = Scope.current(state, now);
        PriorityQueue<Valued> least = new PriorityQueue<>(LEAST_FIRST.reversed());
        for (Version version : state.catalog().inTimeOrder()) {
            if (!version.pinned) {
                least.add(new Valued(
                        version,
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
