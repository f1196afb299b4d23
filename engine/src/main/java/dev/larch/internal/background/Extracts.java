package dev.larch.internal.background;

import dev.larch.Tree;
import dev.larch.internal.entry.Units;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.Spaces;
import dev.larch.internal.state.SummaryTable.Stamp;
import dev.larch.internal.summary.Extract;
import dev.larch.internal.summary.Extractor;
import dev.larch.internal.summary.Readings;
import dev.larch.internal.summary.Staleness;
import it.unimi.dsi.fastutil.ints.IntList;
import java.time.Clock;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Brings the built-in summaries up to date, children before parents. Each node takes the locks anew, briefly. */
record Extracts(Spaces spaces, Clock clock) {
    /** While writes go on, a run does this much and leaves the rest to the next. */
    private static final int BESIDE_WRITES = 64;

    private record Made(long birth, Stamp stamp, Extract extract) {}

    void refresh(String space, boolean everywhere, BooleanSupplier busy) {
        Readings readings = new Readings();
        for (Tree tree : Tree.values()) {
            IntList stale = spaces.read(
                    space,
                    state -> Staleness.nodes(
                            state.tree(tree),
                            state.summaries(tree).extracts(),
                            Units.micros(clock.instant()),
                            everywhere));
            for (int i = 0; i < stale.size() && (i < BESIDE_WRITES || !busy.getAsBoolean()); i++) {
                int node = stale.getInt(i);
                spaces.peek(space, state -> make(Scope.current(state, clock.instant()), tree, node, readings))
                        .ifPresent(made -> spaces.run(store -> store.derive(space, state -> {
                            if (state.settings().birth() == made.birth()) {
                                state.summaries(tree)
                                        .extracts()
                                        .put(node, made.stamp(), made.extract().toBytes());
                            }
                        })));
            }
        }
    }

    private static Optional<Made> make(Scope scope, Tree tree, int node, Readings readings) {
        if (!scope.state().tree(tree).contains(node)) {
            return Optional.empty();
        }
        return Optional.of(new Made(
                scope.state().settings().birth(),
                Staleness.stamp(scope, tree, node),
                Extractor.of(scope, tree, node, readings)));
    }
}
