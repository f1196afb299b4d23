package dev.larch.internal.write;

import dev.larch.internal.life.Decay;
import dev.larch.internal.state.Catalog;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongBiFunction;

/**
 * One space's memories in about the order in which they would be evicted.
 *
 * <p>The true order changes with the clock, since a memory that was used fades more slowly. But none fades faster than
 * one that never was, so each waits at the time from which an unused memory would have faded as far. That is a bound,
 * and a memory that turns out to be stronger moves back when it comes to the front.
 */
final class EvictionQueue {
    /** It holds nothing of a memory, which may have been forgotten since. */
    private record Place(long time, int slot) {}

    /** {@code since} is when a memory expired, or else its time. */
    private record Rank(boolean added, double value, long since, int slot) {}

    private static final double ENDED = Double.NEGATIVE_INFINITY;
    private static final Comparator<Place> EARLIEST_FIRST =
            Comparator.comparingLong(Place::time).thenComparingInt(Place::slot);
    private static final Comparator<Rank> LEAST_FIRST = Comparator.comparing(Rank::added)
            .thenComparingDouble(Rank::value)
            .thenComparingLong(Rank::since)
            .thenComparingInt(Rank::slot);

    private final Decay decay;
    private final Queue<Place> byFading = new PriorityQueue<>(EARLIEST_FIRST);
    private final Queue<Place> byExpiry = new PriorityQueue<>(EARLIEST_FIRST);
    private int nextSlot;
    private long lastAsked = Long.MIN_VALUE;

    EvictionQueue(Decay decay) {
        this.decay = decay;
    }

    /** The ids of the first so many. They stay in the queue until they are found to be gone. */
    List<String> first(int count, Scope current, List<String> added) {
        catchUp(current);
        long now = current.now();
        Choice choice = new Choice(count, current, added);
        for (Version retired : current.state().retirement().retiredMemories()) {
            if (!choice.mayTake(new Rank(false, ENDED, retired.time, retired.slot))) {
                break;
            }
            choice.offer(retired);
        }
        choice.draw(
                byExpiry,
                now,
                place -> new Rank(false, ENDED, place.time(), place.slot()),
                (place, version) -> place.time());
        choice.draw(
                byFading,
                Long.MAX_VALUE,
                place -> new Rank(false, -decay.units(place.time(), now), place.time(), place.slot()),
                (place, version) -> Math.max(place.time(), now - decay.micros(decay.fading(current, version)) - 1));
        return choice.ids();
    }

    private void catchUp(Scope current) {
        if (current.now() < lastAsked) {
            // The bounds hold only from when they were found.
            byFading.clear();
            byExpiry.clear();
            nextSlot = 0;
        }
        lastAsked = current.now();
        Catalog catalog = current.state().catalog();
        for (; nextSlot < catalog.slotLimit(); nextSlot++) {
            Version version = catalog.at(nextSlot);
            if (version != null && !version.pinned) {
                byFading.add(new Place(version.time, nextSlot));
                if (version.expires != Version.NEVER) {
                    byExpiry.add(new Place(version.expires, nextSlot));
                }
            }
        }
    }

    /** The least so many of the memories that were offered. */
    private final class Choice {
        private final int count;
        private final Scope current;
        private final Catalog catalog;
        private final Set<String> offered = new HashSet<>();
        private final Queue<Rank> least = new PriorityQueue<>(LEAST_FIRST.reversed());

        Choice(int count, Scope current, List<String> added) {
            this.count = count;
            this.current = current;
            catalog = current.state().catalog();
            offered.add(added.get(added.size() - 1));
            for (String id : added) {
                Version version = catalog.latest(id);
                if (version != null) {
                    offer(version, true);
                }
            }
        }

        boolean mayTake(Rank atBest) {
            return least.size() < count || LEAST_FIRST.compare(atBest, least.element()) < 0;
        }

        void offer(Version version) {
            offer(version, false);
        }

        private void offer(Version version, boolean added) {
            if (version.pinned || !offered.add(version.id)) {
                return;
            }
            boolean holds = current.contains(version);
            long since = holds || version.retired() ? version.time : version.expires;
            least.add(new Rank(added, holds ? -decay.fading(current, version) : ENDED, since, version.slot));
            if (least.size() > count) {
                least.remove();
            }
        }

        /** Offers a queue's memories up to a time, while any could be taken, and puts them back at their new times. */
        void draw(Queue<Place> queue, long until, Function<Place, Rank> atBest, ToLongBiFunction<Place, Version> time) {
            List<Place> drawn = new ArrayList<>();
            while (!queue.isEmpty() && queue.element().time() <= until && mayTake(atBest.apply(queue.element()))) {
                Place place = queue.remove();
                Version version = catalog.at(place.slot());
                if (version != null && version.equals(catalog.latest(version.id))) {
                    offer(version);
                    drawn.add(new Place(time.applyAsLong(place, version), place.slot()));
                }
            }
            queue.addAll(drawn);
        }

        List<String> ids() {
            return least.stream()
                    .sorted(LEAST_FIRST)
                    .map(rank -> catalog.of(rank.slot()).id)
                    .toList();
        }
    }
}
