package dev.larch.bench.recall;

import dev.larch.bench.recall.report.Report;
import dev.larch.bench.recall.study.RecordedFigures;
import dev.larch.bench.recall.study.Targets;
import dev.larch.bench.recall.study.Trial;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The files to write, beside the tables on standard output. */
final class OutputOptions {
    @Option(names = "--json", paramLabel = "FILE", description = "Every table, with unrounded figures.")
    @Nullable
    Path json;

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Every table with its plots, on a page that stands alone.")
    @Nullable
    Path html;

    @Option(names = "--plot", paramLabel = "FILE", description = "The comparison's first plot, as SVG.")
    @Nullable
    Path plot;

    @Option(
            names = "--details",
            paramLabel = "FILE",
            description = "The comparison's hits and scores for each question.")
    @Nullable
    Path details;

    @Option(names = "--record", paramLabel = "FILE", description = "Larch's headline figures, added to those there.")
    @Nullable
    Path record;

    @Option(
            names = "--hold-to",
            paramLabel = "FILE",
            description = "Fails if a figure is more than half a point below that record.")
    @Nullable
    Path holdTo;

    private final List<String> lines = new ArrayList<>();

    /** Fails now, and not after a long run. */
    void check(boolean compares) {
        if (!compares && (plot != null || details != null)) {
            throw new IllegalArgumentException("--plot and --details come from the comparison; add --compare.");
        }
        Stream.of(json, html, plot, details, record).filter(Objects::nonNull).forEach(OutputOptions::requireWritable);
    }

    void add(Trial trial) {
        if (details != null) {
            lines.addAll(trial.details());
        }
    }

    void write(Report report) {
        write(json, report::json);
        write(html, report::html);
        write(plot, () -> report.firstPlot().orElseThrow());
        write(details, () -> String.join("\n", lines) + "\n");
    }

    /** Writes the record if asked to, and says which figures have fallen below it. */
    List<String> holdToRecord(Targets measured) {
        if (record != null) {
            RecordedFigures.write(record, measured);
        }
        return holdTo == null ? List.of() : RecordedFigures.fallen(holdTo, measured);
    }

    private static void requireWritable(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw new IllegalArgumentException(file + " is a folder; name a file to write.");
        }
        if (!Files.isDirectory(folder) || !Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new IllegalArgumentException("Cannot write " + file + ": its folder is missing, or it is read-only.");
        }
    }

    private static void write(@Nullable Path file, Supplier<String> content) {
        if (file != null) {
            try {
                Files.writeString(file, content.get());
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot write " + file + ": " + e.getMessage(), e);
            }
        }
    }
}
