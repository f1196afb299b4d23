package dev.larch.bench.speed.report;

import dev.larch.bench.speed.engine.AtRest;
import dev.larch.bench.speed.engine.Capacity;
import dev.larch.bench.speed.engine.EngineResult;
import dev.larch.bench.speed.engine.Latency;
import dev.larch.bench.speed.engine.OperationCost;
import dev.larch.bench.speed.engine.Tail;
import dev.larch.bench.speed.index.IndexResult;
import dev.larch.bench.speed.index.IndexResult.Curve;
import dev.larch.bench.speed.index.IndexResult.Point;
import dev.larch.bench.speed.index.Timing;
import dev.larch.bench.speed.index.Upkeep;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Prints a report for a terminal. */
@SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
final class Tables {
    private static final String INDEX_ROW = "%9s  %-18s %14s %8s %16s %8s %7s %7s %16s";

    private final PrintWriter out;

    Tables(PrintWriter out) {
        this.out = out;
    }

    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    void print(Report report) {
        Measurements measured = report.measurements();
        String data = report.synthetic() ? "SYNTHETIC data" : "Real text from " + measured.data();
        line("%s, %d dimensions, on %s", data, measured.dimensions(), report.machine());
        line("Times are medians in microseconds; +- is half the range of repeated runs.");
        if (!measured.index().isEmpty()) {
            index(measured);
            upkeep(measured.upkeep());
            Optional.ofNullable(measured.questions())
                    .ifPresent(asked -> line(
                            "  On %,d real questions it compared %,.0f and had a recall of %.3f.",
                            asked.questions(), asked.comparisons(), asked.recall()));
        }
        Optional.ofNullable(measured.engine()).ifPresent(this::engine);
        Optional.ofNullable(measured.million()).ifPresent(this::million);
        line("%nTargets at %,d; they are set for 200,000 lines of real text", report.size());
        for (Target target : report.targets()) {
            line(
                    "  %-64s %10.3f  %s %-6s %s",
                    target.name(),
                    target.measured(),
                    target.atLeast() ? ">=" : "<=",
                    format("%s", target.bound()).replaceFirst("\\.0$", ""),
                    target.met() ? "met" : "MISSED");
        }
        measured.notes().forEach(note -> line("%n%s", note));
    }

    private void index(Measurements measured) {
        line("%nIndexes on one thread, searched with the least effort that reaches a recall@10 of 0.95");
        line(
                INDEX_ROW,
                "size",
                "index",
                "insert",
                "compared",
                "search",
                "compared",
                "effort",
                "recall",
                "search at 0.99");
        measured.index().stream()
                .sorted(Comparator.comparingInt(IndexResult::size))
                .forEach(result -> result.searches().forEach(curve -> row(result, curve)));
        line("");
        for (IndexResult result : measured.atLargest(contender -> true)) {
            line("  %-18s JDK %s, %s", result.contender().label(), result.jvm(), result.kernel());
            if (result.hybrid() != null) {
                line(
                        "  %-18s A whole query by terms and vector, with its texts read, took %s.",
                        "", time(result.hybrid()));
            }
        }
    }

    private void row(IndexResult result, Curve curve) {
        boolean first = curve.equals(result.searches().get(0));
        Point point = Optional.ofNullable(curve.atTarget())
                .orElse(curve.sweep().get(curve.sweep().size() - 1));
        line(
                INDEX_ROW,
                format("%,d", result.size()),
                curve.name(),
                first ? time(result.insert()) : "",
                first && result.insertComparisons() > 0 ? format("%,.0f", result.insertComparisons()) : "",
                curve.atTarget() == null ? "not reached" : time(point.time()),
                format("%,.0f", point.comparisons()),
                point.effort(),
                format("%.3f", point.recall()),
                curve.atHighTarget() == null
                        ? "not reached"
                        : time(curve.atHighTarget().time()));
    }

    private void upkeep(List<Upkeep> sizes) {
        String row = "%9s %6s %9s %7s %18s %6s %22s";
        line("%nLarch's index at its default effort");
        line(row, "size", "depth", "compared", "recall", "with half removed", "bytes", "bytes at great effort");
        for (Upkeep size : sizes) {
            line(
                    "%,9d %6d %,9.0f %7.3f %18.3f %,6.0f %,22.0f",
                    size.size(),
                    size.depth(),
                    size.comparisons(),
                    size.recall(),
                    size.recallAfterRemoval(),
                    size.bytes(),
                    size.bytesAtGreatEffort());
        }
    }

    private void engine(EngineResult engine) {
        line("%nThe engine, on JDK %s", engine.jvm());
        line("  %-38s %9s %9s %9s %9s %7s", "", "median", "p99", "p99.9", "max", "calls");
        engine.atRest().forEach(this::recall);
        latency("embedding a query", engine.embedding().query());
        Tail tail = engine.tail();
        latency("insert beside a reader", tail.usualInserts());
        latency(format("  as the root regroups at %,d", tail.regroupAt()), tail.regroupInserts());
        latency("recall beside a writer", tail.usualRecalls());
        latency("  as the root regroups", tail.regroupRecalls());
        line("  The insert that regrouped the root took %,.0f.", tail.regroupMicros());
        line(
                "  Per text, the embedder took %s, a durable import %s, and its summaries %s.",
                time(engine.embedding().embed()),
                time(engine.embedding().bulkImport()),
                time(engine.embedding().summaries()));
        line(
                "  A clean open took %s and a rebuild %s.",
                time(engine.opening().clean()), time(engine.opening().rebuild()));
        operations(engine.operations());
    }

    private void operations(List<List<OperationCost>> sizes) {
        line("%nOther operations: the median time, and the growth of what they count or allocate");
        List<OperationCost> small = sizes.get(0);
        line("  %-38s%s %9s", "", cells(sizes, 0, OperationCost::size), "counted");
        for (int i = 0; i < small.size(); i++) {
            line(
                    "  %-38s%s %9.2f",
                    small.get(i).operation().label(),
                    cells(sizes, i, cost -> cost.time().median()),
                    sizes.get(sizes.size() - 1).get(i).countedGrowth(small.get(i)));
        }
    }

    private static String cells(List<List<OperationCost>> sizes, int row, ToDoubleFunction<OperationCost> figure) {
        return sizes.stream()
                .map(costs -> format(" %,9.0f", figure.applyAsDouble(costs.get(row))))
                .collect(Collectors.joining());
    }

    private void million(Capacity million) {
        line(
                "%nSynthetic memories in %,d MiB of heap: imported in %.0f s, opened again in %.1f s",
                million.maxHeapBytes() >> 20, million.importSeconds(), million.openSeconds());
        recall(million.atRest());
    }

    private void recall(AtRest atRest) {
        latency(format("recall at %,d", atRest.size()), atRest.recall());
        line(
                "    %,.0f comparisons, %,.0f postings; %,.0f bytes of heap per memory",
                atRest.comparisons(), atRest.postings(), atRest.heapPerMemory());
    }

    private void latency(String name, Latency latency) {
        line(
                "  %-38s %,9.0f %,9.0f %,9.0f %,9.0f %,7d",
                name, latency.median(), latency.p99(), latency.p999(), latency.max(), latency.calls());
    }

    private static String time(Timing timing) {
        return format("%,.1f", timing.median()) + (timing.runs() > 1 ? format(" +-%.0f%%", timing.errorPercent()) : "");
    }

    private void line(String pattern, Object... values) {
        out.println(format(pattern, values));
    }
}
