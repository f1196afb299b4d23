package dev.larch.internal.derive;

import dev.larch.Conflict;
import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.internal.entry.Change.Linked;
import dev.larch.internal.entry.Change.Tagged;
import dev.larch.internal.life.Conflicts;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.model.Models;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Spaces;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Shows a new memory to the tagger or the judge. */
record Reviews(Spaces spaces, Models models, Clock clock) {
    private static final int MOST_CONFLICTS = 4;

    void tag(String space, String id) {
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

    void judge(String space, String id) {
        for (Conflict conflict : spaces.read(space, state -> conflicts(state, id))) {
            if (!models.contradicts(conflict)) {
                Memory other = conflict.newer().id().equals(id) ? conflict.older() : conflict.newer();
                Link link = Link.of(Link.COEXISTS, other.id(), other.version());
                spaces.write(space, (state, changes) -> {
                    List<Link> links = new ArrayList<>(state.annotations().links(id));
                    links.add(link);
                    return state.has(id)
                            && state.has(other.id())
                            && links.size() <= Limits.LINKS
                            && !state.annotations().linked(id, Link.COEXISTS, other.id())
                            && changes.add(new Linked(id, links));
                });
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
