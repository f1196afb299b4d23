package dev.larch.internal.life;

import dev.larch.Link;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Version;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * What a step depends on, directly or not.
 *
 * @param inOrder the ids, each after all that it depends on
 * @param changed those of them that have been updated or replaced since they were linked
 */
public record Prerequisites(List<String> inOrder, List<String> changed) {
    private static final Prerequisites NONE = new Prerequisites(List.of(), List.of());

    private record Step(String id, Iterator<Link> links) {}

    public static Prerequisites of(Scope scope, String id) {
        SpaceView state = scope.state();
        if (state.annotations().links(id).isEmpty()) {
            return NONE;
        }
        List<String> inOrder = new ArrayList<>();
        Set<String> changed = new HashSet<>();
        Set<String> seen = new HashSet<>();
        Deque<Step> path = new ArrayDeque<>();
        path.push(new Step(id, state.annotations().links(id).iterator()));
        while (!path.isEmpty()) {
            if (!path.element().links().hasNext()) {
                inOrder.add(path.pop().id());
                continue;
            }
            Link link = path.element().links().next();
            Version target = state.catalog().latest(link.target());
            if (target != null && link.type().equals(Link.DEPENDS_ON)) {
                if (state.retirement()
                        .retiredAt(target.asOf(link.targetVersion()), scope.past() ? scope.now() : Long.MAX_VALUE)) {
                    changed.add(target.id);
                }
                if (seen.add(target.id)) {
                    path.push(new Step(
                            target.id, state.annotations().links(target.id).iterator()));
                }
            }
        }
        inOrder.remove(inOrder.size() - 1);
        return new Prerequisites(
                inOrder, inOrder.stream().filter(changed::contains).toList());
    }
}
