package dev.larch.bench.speed.report;

import dev.larch.bench.speed.engine.EngineResult;
import dev.larch.bench.speed.index.Contender;
import dev.larch.bench.speed.index.IndexResult;
import dev.larch.bench.speed.index.IndexResult.Curve;
import dev.larch.bench.speed.index.IndexResult.Point;
import dev.larch.bench.speed.index.Timing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The targets that are ratios to a peer at the largest size. Each is over the peer that does best at it. */
final class PeerTargets {
    static final String INSERT_SPEEDUP = "insertSpeedup";
    static final String SEARCH_SPEEDUP = "searchSpeedup";
    static final String SEARCH_SPEEDUP_99 = "searchSpeedup99";
    static final String RECALL_SPEEDUP = "recallSpeedup";

    private final Measurements measured;
    private final List<Target> targets = new ArrayList<>();

    private PeerTargets(Measurements measured) {
        this.measured = measured;
    }

    static List<Target> of(Measurements measured, IndexResult larch) {
        ToDoubleFunction<IndexResult> insert =
                peer -> peer.insert().median() / larch.insert().median();
        ToDoubleFunction<IndexResult> search = peer -> speedup(larch, peer, Curve::atTarget);
        PeerTargets all = new PeerTargets(measured);
        all.least(INSERT_SPEEDUP, "Insert rate over the fastest graph peer's", Contender::isGraphPeer, insert, 8);
        all.least(SEARCH_SPEEDUP, "Search rate over the fastest graph peer's", Contender::isGraphPeer, search, 2);
        all.least(
                SEARCH_SPEEDUP_99,
                "The same at a recall@10 of 0.99",
                Contender::isGraphPeer,
                peer -> speedup(larch, peer, Curve::atHighTarget),
                1);
        all.least("scanSpeedup", "Search rate over a scan's", peer -> peer == Contender.LANGCHAIN4J, search, 100);
        if (!measured.atLargest(Contender::isVariant).isEmpty()) {
            all.least(
                    "frontier",
                    "The better of those two ratios, at any setting",
                    peer -> peer.isGraphPeer() || peer.isVariant(),
                    peer -> Math.max(insert.applyAsDouble(peer), search.applyAsDouble(peer)),
                    1);
        }
        EngineResult engine = measured.engine();
        if (engine != null) {
            double recall =
                    engine.atRest().get(engine.atRest().size() - 1).recall().median();
            all.least(
                    RECALL_SPEEDUP,
                    "Full recall's rate over a hybrid query's",
                    Contender::isGraphPeer,
                    peer -> micros(peer.hybrid()) / recall,
                    1);
        }
        return all.targets;
    }

    /** Zero if only the peer reaches the recall, and no finite number if the peer does not. */
    private static double speedup(IndexResult larch, IndexResult peer, Function<Curve, @Nullable Point> at) {
        Point ours = at.apply(larch.searches().get(0));
        Point theirs = at.apply(peer.searches().get(0));
        return micros(theirs == null ? null : theirs.time()) / micros(ours == null ? null : ours.time());
    }

    private static double micros(@Nullable Timing time) {
        return time == null ? Double.POSITIVE_INFINITY : time.median();
    }

    private void least(
            String key, String name, Predicate<Contender> peers, ToDoubleFunction<IndexResult> ratio, double bound) {
        measured.atLargest(peers).stream()
                .filter(peer -> Double.isFinite(ratio.applyAsDouble(peer)))
                .min(Comparator.comparingDouble(ratio))
                .ifPresent(peer -> targets.add(new Target(
                        key, name + ", " + peer.contender().label(), ratio.applyAsDouble(peer), true, bound, true)));
    }
}
