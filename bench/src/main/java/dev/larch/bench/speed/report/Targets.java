package dev.larch.bench.speed.report;

import dev.larch.bench.speed.engine.AtRest;
import dev.larch.bench.speed.engine.Capacity;
import dev.larch.bench.speed.engine.Embedding;
import dev.larch.bench.speed.engine.EngineResult;
import dev.larch.bench.speed.engine.Opening;
import dev.larch.bench.speed.engine.Operation;
import dev.larch.bench.speed.engine.OperationCost;
import dev.larch.bench.speed.engine.Tail;
import dev.larch.bench.speed.index.Contender;
import dev.larch.bench.speed.index.IndexResult;
import dev.larch.bench.speed.index.IndexResult.Point;
import dev.larch.bench.speed.index.Sweep;
import dev.larch.bench.speed.index.Upkeep;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Larch's targets, and how each follows from the measurements. One that was not measured is left out. */
final class Targets {
    static final String RECALL = "recall";

    private static final double MAX_HEAP_PER_MEMORY = 700;

    /** A third of what release 1.0 took on the machine of the manual's figures. */
    private static final double MAX_SECONDS_TO_OPEN = 3.2;

    /** Below this size a store's fixed costs outweigh its memories. */
    private static final int HEAP_SIZE = 100_000;

    private final List<Target> targets = new ArrayList<>();

    private Targets() {}

    static List<Target> of(Measurements measured) {
        Targets targets = new Targets();
        List<IndexResult> larch = measured.of(Contender.LARCH);
        if (!larch.isEmpty()) {
            targets.targets.addAll(PeerTargets.of(measured, larch.get(larch.size() - 1)));
            targets.recall(larch.get(larch.size() - 1));
            targets.growth(larch.get(0), larch.get(larch.size() - 1));
        }
        if (!measured.upkeep().isEmpty()) {
            targets.upkeep(measured.upkeep());
        }
        Optional.ofNullable(measured.questions())
                .ifPresent(asked -> targets.targets.add(new Target(
                        "questionRecall",
                        "Recall@10 at the default effort, for real questions",
                        asked.recall(),
                        true,
                        0.97,
                        false)));
        Optional.ofNullable(measured.engine()).ifPresent(targets::engine);
        Optional.ofNullable(measured.million()).ifPresent(targets::million);
        return targets.targets;
    }

    /** The default way of searching, at the least effort that reaches the target recall. */
    private static Optional<Point> atTarget(IndexResult result) {
        return Optional.ofNullable(result.searches().get(0).atTarget());
    }

    private void recall(IndexResult larch) {
        List<Point> sweep = larch.searches().get(0).sweep();
        double recall = atTarget(larch).orElse(sweep.get(sweep.size() - 1)).recall();
        targets.add(new Target(RECALL, "Recall@10 of that search", recall, true, Sweep.TARGET_RECALL, false));
    }

    private void growth(IndexResult small, IndexResult large) {
        if (small.size() == large.size()) {
            return;
        }
        String range = range(small.size(), large.size());
        double inserts = large.insertComparisons() / small.insertComparisons();
        count("insertGrowth", "Growth of comparisons per insert" + range, inserts, 3);
        atTarget(small)
                .ifPresent(from -> atTarget(large)
                        .ifPresent(to -> count(
                                "searchGrowth",
                                "Growth of comparisons per search" + range,
                                to.comparisons() / from.comparisons(),
                                3)));
    }

    private void upkeep(List<Upkeep> sizes) {
        Upkeep large = sizes.get(sizes.size() - 1);
        double target = Sweep.TARGET_RECALL;
        targets.add(
                new Target("defaultRecall", "Recall@10 at the default effort", large.recall(), true, target, false));
        targets.add(new Target(
                "recallAfterRemoval", "The same after removing half", large.recallAfterRemoval(), true, target, false));
        double growth = large.bytesAtGreatEffort() / sizes.get(0).bytes();
        count("allocationGrowth", "Growth of a search's allocation with size and effort", growth, 1.05);
    }

    private void engine(EngineResult engine) {
        AtRest small = engine.atRest().get(0);
        AtRest large = engine.atRest().get(engine.atRest().size() - 1);
        Embedding embedding = engine.embedding();
        double recall = large.recall().median();
        ceiling(
                "recallOverEmbedding",
                "Full recall's median time over embedding the query",
                recall / embedding.query().median(),
                1);
        if (small.size() < large.size()) {
            String name = "Growth of full recall's median time" + range(small.size(), large.size());
            ceiling("recallGrowth", name, recall / small.recall().median(), 4);
        }
        ceiling(
                "recallTailOverMedian",
                "Full recall's p99.9 over its median",
                large.recall().p999() / recall,
                5);
        floor("importShare", "Durable import's rate over the embedder's", embedding.importShare(), 0.8);
        floor(
                "summarizedImportShare",
                "The same with every summary brought up to date",
                embedding.summarizedImportShare(),
                0.8);
        tail(engine.tail());
        if (small.size() < large.size()) {
            operations(
                    engine.operations().get(0),
                    engine.operations().get(engine.operations().size() - 1));
        }
        Opening opening = engine.opening();
        double share = opening.clean().median() / opening.rebuild().median();
        ceiling("openShare", "Clean open's time over a rebuild's", share, 0.2);
        if (large.size() >= HEAP_SIZE) {
            count("heapPerMemory", "Bytes of heap per memory", large.heapPerMemory(), MAX_HEAP_PER_MEMORY);
        }
    }

    private void operations(List<OperationCost> small, List<OperationCost> large) {
        for (int i = 0; i < large.size(); i++) {
            Operation operation = large.get(i).operation();
            if (operation.hasTarget()) {
                double growth =
                        large.get(i).time().median() / small.get(i).time().median();
                ceiling(
                        "growthOf" + operation.key(),
                        "Growth of time: " + operation.label(),
                        growth,
                        OperationCost.MOST_GROWTH);
            }
        }
    }

    private void tail(Tail tail) {
        String name = " p99.9 while the root regroups, over the usual";
        double inserts = tail.regroupInserts().p999() / tail.usualInserts().p999();
        double recalls = tail.regroupRecalls().p999() / tail.usualRecalls().p999();
        ceiling("insertTail", "Inserts'" + name, inserts, 5);
        ceiling("recallTail", "Recalls'" + name, recalls, 5);
    }

    private void million(Capacity million) {
        String name = "Bytes of heap per memory, a synthetic million in -Xmx2g";
        count("heapAtMillion", name, million.atRest().heapPerMemory(), MAX_HEAP_PER_MEMORY);
        ceiling(
                "openMillion",
                "Seconds to open it, until the first recall",
                million.openSeconds(),
                MAX_SECONDS_TO_OPEN);
    }

    private static String range(int from, int to) {
        return Tables.format(", %,d to %,d", from, to);
    }

    private void floor(String key, String name, double timed, double bound) {
        targets.add(new Target(key, name, timed, true, bound, true));
    }

    private void ceiling(String key, String name, double timed, double bound) {
        targets.add(new Target(key, name, timed, false, bound, true));
    }

    private void count(String key, String name, double counted, double ceiling) {
        targets.add(new Target(key, name, counted, false, ceiling, false));
    }
}
