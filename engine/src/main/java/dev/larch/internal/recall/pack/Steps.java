package dev.larch.internal.recall.pack;

import dev.larch.internal.life.Prerequisites;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.Version;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The prerequisites of one search's hits. A step that several of them need is read once. */
public final class Steps {
    private final Scope scope;
    private final boolean wanted;
    private final Prerequisites prerequisites;
    private final Map<Version, Finding> found = new HashMap<>();

    /** Unless they are {@code wanted}, a hit only says which of them have changed. */
    public Steps(Scope scope, boolean wanted) {
        this.scope = scope;
        this.wanted = wanted;
        this.prerequisites = new Prerequisites(scope);
    }

    List<String> changed(Version version) {
        return prerequisites.changed(version.id);
    }

    List<Finding> before(Version version, Function<Version, Finding> reader) {
        return !wanted
                ? List.of()
                : prerequisites.inOrder(version.id).stream()
                        .flatMap(id -> scope.find(id).stream())
                        .map(step -> found.computeIfAbsent(step, reader))
                        .toList();
    }
}
