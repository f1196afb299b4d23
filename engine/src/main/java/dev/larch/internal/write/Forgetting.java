package dev.larch.internal.write;

import dev.larch.Filter;
import dev.larch.Link;
import dev.larch.internal.state.Selection;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Works out how far a forget reaches. */
public record Forgetting(SpaceView state) {
    /** These memories, which must exist, and all that are forgotten with them. */
    List<String> reach(Collection<String> ids) {
        ids.forEach(state::require);
        Set<String> seen = new LinkedHashSet<>(ids);
        List<String> reached = new ArrayList<>(seen);
        for (int next = 0; next < reached.size(); next++) {
            String id = reached.get(next);
            for (String source : state.annotations().links().sources(Link.FORGOTTEN_WITH, id)) {
                if (seen.add(source)) {
                    reached.add(source);
                }
            }
        }
        return reached;
    }

    /** The latest versions of what a filter reaches, in time order. */
    public List<Version> reach(Filter filter) {
        // Unlike a scope, this also sees retired and expired versions, since their text is still stored.
        Selection selection = new Selection(state, filter);
        if (selection.isOpen()) {
            throw new IllegalArgumentException(
                    "The filter has no condition, so it would erase everything. Give it one, or forget the whole space.");
        }
        List<String> matching = selection.versions().map(version -> version.id).toList();
        return reach(matching).stream()
                .map(id -> Objects.requireNonNull(state.catalog().latest(id)))
                .sorted(Version::compare)
                .toList();
    }
}
