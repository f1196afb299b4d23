package dev.larch.internal.background;

import dev.larch.Conflict;
import dev.larch.LarchException;
import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.internal.call.Models;
import dev.larch.internal.entry.Change.Linked;
import dev.larch.internal.entry.Change.Tagged;
import dev.larch.internal.life.Conflicts;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Spaces;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows new memories to the tagger and the judge. The queue is bounded, and is not kept over a restart. */
final class Reviews {
    private static final int MOST_WAITING = 100_000;
    private static final int ATTEMPTS = 3;
    private static final int MOST_CONFLICTS = 4;

    private record Review(String id, int failures) {}

    private final Spaces spaces;
    private final Models models;
    private final Clock clock;
    private final Map<String, Deque<Review>> waiting = new HashMap<>();
    private int size;

    Reviews(Spaces spaces, Models models, Clock clock) {
        this.spaces = spaces;
        this.models = models;
        this.clock = clock;
    }

    void add(String space, List<String> ids) {
        if (models.tagger() != null || models.judge() != null) {
            ids.forEach(id -> add(space, new Review(id, 0)));
        }
    }

    private synchronized void add(String space, Review review) {
        if (size < MOST_WAITING) {
            waiting.computeIfAbsent(space, unused -> new ArrayDeque<>()).add(review);
            size++;
        }
    }

    private synchronized @Nullable Review next(String space) {
        Deque<Review> queue = waiting.get(space);
        if (queue == null) {
            return null;
        }
        if (queue.size() == 1) {
            waiting.remove(space);
        }
        size--;
        return queue.remove();
    }

    /** Does up to {@code most} reviews, and says whether there may be more. */
    boolean run(String space, int most) {
        for (int done = 0; done < most; done++) {
            Review review = next(space);
            if (review == null) {
                return false;
            }
            try {
                tag(space, review.id());
                judge(space, review.id());
            } catch (LarchException e) {
                if (review.failures() + 1 < ATTEMPTS) {
                    add(space, new Review(review.id(), review.failures() + 1));
                }
                throw e;
            }
        }
        return true;
    }

    private void tag(String space, String id) {
        if (models.tagger() == null) {
            return;
        }
        spaces.read(space, state -> untagged(state, id)).ifPresent(memory -> {
            List<String> tags = models.tags(memory);
            spaces.write(
                    space,
                    (state, changes) -> !tags.isEmpty()
                            && untagged(state, id).equals(Optional.of(memory))
                            && changes.add(new Tagged(id, tags)));
        });
    }

    private static Optional<Memory> untagged(SpaceView state, String id) {
        return Optional.ofNullable(state.catalog().latest(id))
                .map(version -> state.records().memory(version).build())
                .filter(memory -> memory.searchable() && memory.tags().isEmpty() && !Limits.isBlank(memory.text()));
    }

    private void judge(String space, String id) {
        if (models.judge() == null) {
            return;
        }
        for (Conflict conflict : spaces.read(space, state -> conflicts(state, id))) {
            if (!models.contradicts(conflict)) {
                Memory other = conflict.newer().id().equals(id) ? conflict.older() : conflict.newer();
                Link link = Link.of(Link.COEXISTS, other.id(), other.version());
                spaces.write(
                        space,
                        (state, changes) -> state.has(id)
                                && state.has(other.id())
                                && state.annotations().links(id).size() < Limits.LINKS
                                && !state.annotations().linked(id, Link.COEXISTS, other.id())
                                && changes.add(new Linked(
                                        id,
                                        Stream.concat(state.annotations().links(id).stream(), Stream.of(link))
                                                .toList())));
            }
        }
    }

    /** A conflict is judged with its later arrival, and so once. */
    private List<Conflict> conflicts(SpaceView state, String id) {
        Scope scope = Scope.current(state, clock.instant());
        return scope.find(id).stream()
                .flatMap(version -> Conflicts.of(scope, version).stream()
                        .filter(pair -> Math.max(pair.older().slot, pair.newer().slot) == version.slot))
                .limit(MOST_CONFLICTS)
                .map(pair -> pair.read(state))
                .toList();
    }
}
