package dev.larch.bench.recall;

import dev.larch.bench.data.DataException;
import dev.larch.bench.data.Dataset;
import dev.larch.bench.data.FactUpdates;
import dev.larch.bench.data.JsonLines;
import dev.larch.bench.data.Locomo;
import dev.larch.bench.data.LongMemEval;
import dev.larch.bench.data.MemFail;
import dev.larch.bench.data.References;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which data sets to run on. */
final class DataOptions {
    private static final int MOST_HITS = 50;

    @Option(names = "--locomo", paramLabel = "PATH", description = "LoCoMo's locomo10.json.")
    @Nullable
    Path locomo;

    @Option(names = "--longmemeval", paramLabel = "PATH", description = "A LongMemEval file. An oracle file is pooled.")
    @Nullable
    Path longMemEval;

    @Option(names = "--memfail", paramLabel = "PATH", description = "One of MemFail's CSV files, or their folder.")
    @Nullable
    Path memFail;

    @Option(names = "--fact-updates", paramLabel = "PATH", description = "A FactConsolidation file, or their folder.")
    @Nullable
    Path factUpdates;

    @Option(names = "--data", paramLabel = "DIR", description = "Any of those four, in folders named as their options.")
    @Nullable
    Path data;

    @Option(
            names = "--sets",
            arity = "1..*",
            paramLabel = "DIR",
            description = "Question sets: a folder for each space, with memories.jsonl and questions.jsonl.")
    List<Path> sets = new ArrayList<>();

    @Option(names = "--memories", paramLabel = "FILE", description = "Your own memories, in Larch's memory format.")
    @Nullable
    Path memories;

    @Option(
            names = "--questions",
            paramLabel = "FILE",
            description = "Questions about them: one {\"query\": ..., \"evidence\": [ids]} on each line.")
    @Nullable
    Path questions;

    @Option(names = "--spaces", paramLabel = "N", description = "Only the first N spaces of each data set.")
    int spaces = Integer.MAX_VALUE;

    @Option(names = "--sample", paramLabel = "N", description = "Only N questions of each, drawn by the seed.")
    int sample = Integer.MAX_VALUE;

    @Option(
            names = "--references",
            paramLabel = "FILE",
            description = "Answers for a data set that has none: a line for each question, - to pass it over.")
    @Nullable
    Path references;

    @Option(
            names = "-k",
            paramLabel = "N",
            description = "The hits that count, 1 to 50; by default the data set's own.")
    @Nullable
    Integer k;

    /** Reads everything at once, so that a bad file is reported before any long work. */
    List<Dataset> read(long seed) {
        Integer hits = k;
        if (spaces < 1) {
            throw new IllegalArgumentException("--spaces must be at least 1, but was " + spaces + ".");
        }
        if (sample < 1) {
            throw new IllegalArgumentException("--sample must be at least 1, but was " + sample + ".");
        }
        if (hits != null && (hits < 1 || hits > MOST_HITS)) {
            throw new IllegalArgumentException("-k must be from 1 to " + MOST_HITS + ", but was " + hits + ".");
        }
        return named(seed).stream()
                .map(dataset -> references == null ? dataset : References.add(references, dataset))
                .map(dataset -> dataset.first(spaces).sample(sample, seed).withK(hits == null ? dataset.k() : hits))
                .toList();
    }

    private List<Dataset> named(long seed) {
        List<Dataset> all = new ArrayList<>();
        path(locomo, "locomo").map(Locomo::read).ifPresent(all::add);
        path(memFail, "memfail").map(path -> MemFail.read(path, seed)).ifPresent(all::addAll);
        path(longMemEval, "longmemeval").map(LongMemEval::read).ifPresent(all::add);
        path(factUpdates, "fact-updates").map(FactUpdates::read).ifPresent(all::addAll);
        if (data != null && all.isEmpty()) {
            throw new DataException(data + " has no folder named locomo, memfail, longmemeval or fact-updates.");
        }
        sets.stream().map(JsonLines::set).forEach(all::add);
        if (memories != null && questions != null) {
            all.add(JsonLines.read(memories, questions));
        } else if (memories != null || questions != null) {
            throw new IllegalArgumentException("--memories and --questions go together; give both.");
        }
        return all.isEmpty() ? List.of(JsonLines.bundled()) : all;
    }

    private Optional<Path> path(@Nullable Path given, String folder) {
        return Optional.ofNullable(given)
                .or(() -> Optional.ofNullable(data)
                        .map(root -> root.resolve(folder))
                        .filter(Files::isDirectory));
    }
}
