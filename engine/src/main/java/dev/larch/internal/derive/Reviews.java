package dev.larch.internal.derive;

import dev.larch.Conflict;
import dev.larch.LarchException;
import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.internal.entry.Change.Linked;
import dev.larch.internal.entry.Change.Tagged;
import dev.larch.internal.life.Conflicts;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.model.Distrust;
import dev.larch.internal.model.Models;
import dev.larch.internal.state.ProfileTags;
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
        try {
            addTags(space, id);
        } catch (LarchException e) {
            Distrust.rethrowOther(e);
        }
    }

    void judge(String space, String id) {
        try {
            settleConflicts(space, id);
        } catch (LarchException e) {
            Distrust.rethrowOther(e);
        }
    }

    private void addTags(String space, String id) {
        spaces.read(space, state -> untagged(state, id)).ifPresent(memory -> {
            // The profile's own tags are the user's to set.
            List<String> tags = models.tags(memory).stream()
                    .filter(tag -> !ProfileTags.isOwn(tag))
                    .toList();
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

    private void settleConflicts(String space, String id) {
        for (Conflict conflict : spaces.read(space, state -> conflicts(state, id))) {
            if (!models.contradicts(conflict)) {
                boolean isNewer = conflict.newer().id().equals(id);
                Memory from = isNewer ? conflict.newer() : conflict.older();
                link(space, from, Link.COEXISTS, isNewer ? conflict.older() : conflict.newer());
            } else if (models.judgeRetires()) {
                link(space, conflict.newer(), Link.REPLACES, conflict.older());
            }
        }
    }

    /** The verdict is on these two versions, and gives way to whatever the user has said of the pair meanwhile. */
    private void link(String space, Memory from, String type, Memory to) {
        spaces.write(space, (state, changes) -> {
            List<Link> links = new ArrayList<>(state.annotations().links().from(from.id()));
            links.add(Link.of(type, to.id(), to.version()));
            Conflicts conflicts = new Conflicts(Scope.current(state, clock.instant()));
            return isLatest(state, from)
                    && isLatest(state, to)
                    && links.size() <= Limits.LINKS
                    && conflicts.of(state.require(from.id())).stream()
                            .filter(pair -> pair.older().id.equals(to.id())
                                    || pair.newer().id.equals(to.id()))
                            .anyMatch(pair -> type.equals(Link.COEXISTS) || conflicts.mayRetire(pair))
                    && changes.add(new Linked(from.id(), links));
        });
    }

    private static boolean isLatest(SpaceView state, Memory memory) {
        return state.has(memory.id()) && state.require(memory.id()).number == memory.version();
    }

    /** A conflict is judged with its later arrival, and so once. */
    private List<Conflict> conflicts(SpaceView state, String id) {
        Scope scope = Scope.current(state, clock.instant());
        return scope.find(id).stream()
                .flatMap(version -> new Conflicts(scope)
                        .of(version).stream()
                                .filter(pair -> Math.max(pair.older().slot, pair.newer().slot) == version.slot))
                .limit(MOST_CONFLICTS)
                .map(pair -> pair.read(state))
                .toList();
    }
}
