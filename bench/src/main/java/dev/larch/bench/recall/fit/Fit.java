package dev.larch.bench.recall.fit;

import dev.larch.Query;
import dev.larch.bench.data.Dataset;
import dev.larch.bench.recall.method.Setup;
import dev.larch.bench.recall.report.Report;
import dev.larch.bench.recall.report.Row;
import dev.larch.bench.recall.report.Table;
import dev.larch.internal.recall.weight.Setting;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.recall.weight.Weights;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Fits the weights of the tree mode and of flat-hybrid alike, and writes them where the engine reads them. */
public final class Fit {
    /** The weights decide which candidates are gathered, so each round gathers by those of the last. */
    private static final int ROUNDS = 2;

    private Fit() {}

    public static void run(List<Dataset> datasets, Setup setup, Path folder, Report report, Consumer<String> progress) {
        List<TuningSet> sets = new ArrayList<>();
        try {
            for (Dataset dataset : datasets) {
                progress.accept(dataset.name() + ": loading");
                sets.add(new TuningSet(dataset, setup));
            }
            Table table = report.table(
                    "all data sets",
                    "fit",
                    "Each set's own measure on its tuning part: with the weights fitted on all sets, and on all others.");
            List<Row> rows = sets.stream()
                    .map(set -> table.row().text("data set", set.dataset.name()).count("questions", set.size()))
                    .toList();
            fit(sets, Query.Mode.TREE, "larch", folder, rows, progress);
            fit(sets, Query.Mode.FLAT_HYBRID, "flat-hybrid", folder, rows, progress);
        } finally {
            sets.forEach(TuningSet::close);
        }
    }

    private static void fit(
            List<TuningSet> sets,
            Query.Mode mode,
            String name,
            Path folder,
            List<Row> rows,
            Consumer<String> progress) {
        double[][] columns = Weights.start();
        Map<String, List<RankingLoss.Example>> families = new LinkedHashMap<>();
        for (int round = 1; round <= ROUNDS; round++) {
            progress.accept(name + ": round " + round + " of " + ROUNDS);
            families.clear();
            for (TuningSet set : sets) {
                families.computeIfAbsent(set.family(), unseen -> new ArrayList<>())
                        .addAll(set.examples(mode, new Weights(columns)));
            }
            columns = RankingLoss.fit(allBut(families, ""), columns);
        }
        write(folder.resolve(Weights.fileName(mode)), columns, allBut(families, ""));
        Map<String, Weights> without = new HashMap<>();
        for (int i = 0; i < sets.size(); i++) {
            TuningSet set = sets.get(i);
            progress.accept(name + ": without " + set.family());
            rows.get(i).percent(name, set.score(mode, new Weights(columns)));
            if (families.size() > 1) {
                Weights others = without.computeIfAbsent(
                        set.family(),
                        family -> new Weights(RankingLoss.fit(allBut(families, family), Weights.start())));
                rows.get(i).percent(name + ", left out", set.score(mode, others));
            }
        }
    }

    private static List<RankingLoss.Example> allBut(Map<String, List<RankingLoss.Example>> families, String leftOut) {
        return families.entrySet().stream()
                .filter(family -> !family.getKey().equals(leftOut))
                .flatMap(family -> family.getValue().stream())
                .toList();
    }

    /** Only the rows that the mode measures are written. */
    @SuppressWarnings("EnumOrdinal")
    private static void write(Path file, double[][] columns, List<RankingLoss.Example> examples) {
        List<String> lines = new ArrayList<>();
        lines.add(Arrays.stream(Setting.values()).map(Setting::name).collect(Collectors.joining("\t", "#\t", "")));
        for (Weight weight : Weight.values()) {
            int row = weight.ordinal();
            if (examples.stream()
                    .flatMap(example -> example.measures().stream())
                    .anyMatch(measures -> measures[row] != 0)) {
                lines.add(Arrays.stream(columns)
                        .map(column -> String.format(Locale.ROOT, "%.2f", column[row]))
                        .collect(Collectors.joining("\t", weight + "\t", "")));
            }
        }
        try {
            Files.write(file, lines);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file + ": " + e.getMessage(), e);
        }
    }
}
