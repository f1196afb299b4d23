package dev.larch.bench.tasks;

import dev.larch.Hit;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.bench.data.Hoh;
import dev.larch.bench.data.Item;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Stores current and outdated evidence in one space, with its dates, and counts which of the two a recall puts first. */
final class HohTask {
    private static final int BATCH = 500;

    private enum First {
        CURRENT,
        OUTDATED,
        NEITHER
    }

    private HohTask() {}

    static void run(Hoh data, MemorySpace space, PrintWriter out) {
        List<Item> evidence = data.evidence();
        for (int from = 0; from < evidence.size(); from += BATCH) {
            space.rememberAll(evidence.subList(from, Math.min(evidence.size(), from + BATCH)).stream()
                    .map(Item::toMemory)
                    .toList());
        }
        out.printf(
                Locale.ROOT,
                "HoH: %,d questions. Which of a question's evidence comes first among ten hits:%n",
                data.probes().size());
        out.printf("  %-12s %8s %9s %8s%n", "mode", "current", "outdated", "neither");
        for (Query.Mode mode : List.of(Query.Mode.TREE, Query.Mode.FLAT_HYBRID, Query.Mode.FLAT)) {
            List<First> firsts = data.probes().stream()
                    .map(probe -> first(probe, space, mode))
                    .toList();
            out.printf(
                    Locale.ROOT,
                    "  %-12s %7.1f%% %8.1f%% %7.1f%%%n",
                    mode.name().toLowerCase(Locale.ROOT).replace('_', '-'),
                    share(firsts, First.CURRENT),
                    share(firsts, First.OUTDATED),
                    share(firsts, First.NEITHER));
        }
    }

    private static First first(Hoh.Probe probe, MemorySpace space, Query.Mode mode) {
        for (Hit hit :
                space.recall(Query.builder(probe.query()).mode(mode).build()).hits()) {
            if (hit.id().equals(probe.current())) {
                return First.CURRENT;
            }
            if (probe.outdated().contains(hit.id())) {
                return First.OUTDATED;
            }
        }
        return First.NEITHER;
    }

    private static double share(List<First> firsts, First wanted) {
        return 100.0 * Collections.frequency(firsts, wanted) / firsts.size();
    }
}
