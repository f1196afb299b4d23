package dev.larch.internal.derive;

import dev.larch.Tree;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Spaces;
import dev.larch.internal.state.SummaryTable.Stamp;
import dev.larch.internal.summary.Extractor;
import dev.larch.internal.summary.Readings;
import dev.larch.internal.summary.Staleness;
import it.unimi.dsi.fastutil.ints.IntList;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Brings the built-in summaries up to date, children before parents. Each node takes the locks anew, briefly. */
record BuiltInSummaries(Spaces spaces, Clock clock) implements Derivation {
    /** While writes go on, a run does this much and leaves the rest to the next. */
    private static final int BESIDE_WRITES = 64;

    @SuppressWarnings("ArrayRecordComponent")
    private record Made(long birth, Stamp stamp, byte[] bytes) {}

    @Override
    public Optional<Duration> run(String space, boolean all, BooleanSupplier busy) {
        Readings readings = new Readings();
        for (Tree tree : Tree.values()) {
            IntList stale = spaces.read(space, state -> Staleness.extracts(scope(state), tree, all));
            for (int i = 0; i < stale.size() && (i < BESIDE_WRITES || !busy.getAsBoolean()); i++) {
                int node = stale.getInt(i);
                spaces.peek(space, state -> make(scope(state), tree, node, readings))
                        .ifPresent(made ->
                                spaces.keepExtract(space, made.birth(), tree, node, made.stamp(), made.bytes()));
            }
        }
        return Optional.empty();
    }

    private Scope scope(SpaceView state) {
        return Scope.current(state, clock.instant());
    }

    private static Optional<Made> make(Scope scope, Tree tree, int node, Readings readings) {
        if (!scope.state().tree(tree).contains(node)) {
            return Optional.empty();
        }
        return Optional.of(new Made(
                scope.state().settings().birth(),
                Staleness.stamp(scope, tree, node),
                Extractor.toStore(scope, tree, node, readings).toBytes()));
    }
}
