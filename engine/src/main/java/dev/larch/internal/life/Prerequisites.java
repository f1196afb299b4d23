package dev.larch.internal.life;

import dev.larch.Link;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.Version;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What steps depend on, directly or not. It keeps what it works out, so one call's steps share one walk. */
public final class Prerequisites {
    private final Scope scope;

    /** Each step that has been walked, and its place in an order that has it after all that it depends on. */
    private final Map<String, Integer> places = new HashMap<>();

    private final Map<String, Changes> changes = new HashMap<>();

    private record Step(String id, Iterator<Link> links) {}

    /** The changed prerequisites of a step. One that adds none to those before it shares theirs. */
    private static final class Changes {
        final Set<String> direct = new HashSet<>();
        final Set<Changes> earlier = new HashSet<>();
    }

    public Prerequisites(Scope scope) {
        this.scope = scope;
    }

    /** The ids, each after all that it depends on. */
    public List<String> inOrder(String id) {
        List<String> steps = walk(id, step -> true);
        return steps.subList(0, steps.size() - 1);
    }

    /** Those of them that have been updated or replaced since they were linked, each after all that it depends on. */
    public List<String> changed(String id) {
        if (scope.state().annotations().links().from(id).isEmpty()) {
            return List.of();
        }
        if (!places.containsKey(id)) {
            walk(id, step -> !places.containsKey(step)).forEach(this::examine);
        }
        Set<String> changed = new HashSet<>();
        Set<Changes> seen = new HashSet<>();
        Deque<Changes> pending =
                new ArrayDeque<>(Stream.ofNullable(changes.get(id)).toList());
        while (!pending.isEmpty()) {
            Changes next = pending.pop();
            changed.addAll(next.direct);
            next.earlier.stream().filter(seen::add).forEach(pending::push);
        }
        return changed.stream()
                .sorted(Comparator.comparing(step -> places.getOrDefault(step, 0)))
                .toList();
    }

    private void examine(String id) {
        places.put(id, places.size());
        Changes found = new Changes();
        links(id).forEach(link -> {
            Version linked = scope.state().require(link.target()).asOf(link.targetVersion());
            if (scope.state().retirement().retiredAt(linked, scope.past() ? scope.now() : Long.MAX_VALUE)) {
                found.direct.add(link.target());
            }
            Stream.ofNullable(changes.get(link.target())).forEach(found.earlier::add);
        });
        if (!found.direct.isEmpty() || found.earlier.size() > 1) {
            changes.put(id, found);
        } else {
            found.earlier.forEach(only -> changes.put(id, only));
        }
    }

    /** The wanted steps that lead to this one, and last of all itself. */
    private List<String> walk(String id, Predicate<String> wanted) {
        List<String> inOrder = new ArrayList<>();
        Set<String> seen = new HashSet<>(Set.of(id));
        Deque<Step> path = new ArrayDeque<>(List.of(new Step(id, links(id).iterator())));
        while (!path.isEmpty()) {
            if (path.element().links().hasNext()) {
                String target = path.element().links().next().target();
                if (wanted.test(target) && seen.add(target)) {
                    path.push(new Step(target, links(target).iterator()));
                }
            } else {
                inOrder.add(path.pop().id());
            }
        }
        return inOrder;
    }

    private Stream<Link> links(String id) {
        return scope.state().annotations().links().from(id).stream()
                .filter(link ->
                        link.type().equals(Link.DEPENDS_ON) && scope.state().has(link.target()));
    }
}
