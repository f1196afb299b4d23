package dev.larch.bench.speed.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.larch.bench.speed.sample.Sample;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run's result, as its JSON has it. The first five figures are at the largest size, and null if not measured.
 *
 * @param insertSpeedup Larch's insert rate over the fastest graph peer's
 * @param searchSpeedup Larch's search rate over the fastest graph peer's, each at the least effort that reaches 0.95
 * @param searchSpeedup99 the same at 0.99
 * @param recallSpeedup the rate of a whole recall over that of Lucene's query by terms and vector
 * @param recall Larch's recall@10 at the effort that reaches 0.95
 */
public record Report(
        @Nullable Double insertSpeedup,
        @Nullable Double searchSpeedup,
        @Nullable Double searchSpeedup99,
        @Nullable Double recallSpeedup,
        @Nullable Double recall,
        int size,
        boolean synthetic,
        String machine,
        List<Target> targets,
        Measurements measurements) {

    public static Report of(Measurements measured) {
        List<Target> targets = Targets.of(measured);
        String machine = Tables.format(
                "%s %s, %d processors",
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors());
        return new Report(
                figure(targets, PeerTargets.INSERT_SPEEDUP).orElse(null),
                figure(targets, PeerTargets.SEARCH_SPEEDUP).orElse(null),
                figure(targets, PeerTargets.SEARCH_SPEEDUP_99).orElse(null),
                figure(targets, PeerTargets.RECALL_SPEEDUP).orElse(null),
                figure(targets, Targets.RECALL).orElse(null),
                measured.size(),
                measured.data().equals(Sample.SYNTHETIC),
                machine,
                targets,
                measured);
    }

    private static Optional<Double> figure(List<Target> targets, String key) {
        return targets.stream().filter(t -> t.key().equals(key)).findFirst().map(Target::measured);
    }

    /** Whether a target is missed that a busy machine cannot be blamed for. */
    public boolean missesACount() {
        return targets.stream().anyMatch(target -> !target.timed() && !target.met());
    }

    public void print(PrintWriter out) {
        new Tables(out).print(this);
        out.flush();
    }

    /** Writes the JSON, and the plots if indexes were measured. */
    public void write(Path json, Path plots) throws IOException {
        new ObjectMapper().writerWithDefaultPrettyPrinter().writeValue(json.toFile(), this);
        if (!measurements.index().isEmpty()) {
            Plots charts = new Plots(measurements, synthetic ? "synthetic vectors" : "real text");
            Files.writeString(plots.resolve("insert-time.svg"), charts.insertTime());
            Files.writeString(plots.resolve("search-time.svg"), charts.searchTime());
            Files.writeString(plots.resolve("comparisons.svg"), charts.comparisons());
            Files.writeString(plots.resolve("recall-throughput.svg"), charts.recallAgainstThroughput());
            Files.writeString(plots.resolve("frontier.svg"), charts.frontier());
        }
    }
}
