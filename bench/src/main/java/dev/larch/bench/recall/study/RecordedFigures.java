package dev.larch.bench.recall.study;

import dev.larch.bench.data.DataException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The figures of Larch and of its strongest baseline in a file, one to a line, for later runs to be held to. */
public final class RecordedFigures {
    private static final double TOLERANCE = 0.5;
    private static final String HEADLINES = "(larch|flat-hybrid)(, [^,]+)?|larch, covered, .*";

    private RecordedFigures() {}

    /** Replaces the figures that were measured, and keeps the others. */
    public static void write(Path file, Targets measured) {
        SortedMap<String, Double> figures = Files.exists(file) ? read(file) : new TreeMap<>();
        figures.putAll(measured.figures(HEADLINES));
        try {
            Files.write(
                    file,
                    figures.entrySet().stream()
                            .map(figure -> String.format(Locale.ROOT, "%s\t%.2f", figure.getKey(), figure.getValue()))
                            .toList());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file + ": " + e.getMessage(), e);
        }
    }

    /** One line for each measured figure that is more than half a point below its record, or has none. */
    public static List<String> fallen(Path file, Targets measured) {
        Map<String, Double> recorded = read(file);
        List<String> fallen = new ArrayList<>();
        measured.figures(HEADLINES).forEach((name, value) -> {
            Double before = recorded.get(name);
            if (before == null) {
                fallen.add(name + " is not in " + file + ".");
            } else if (value < before - TOLERANCE) {
                fallen.add(String.format(Locale.ROOT, "%s fell from %.2f to %.2f.", name, before, value));
            }
        });
        return fallen;
    }

    private static SortedMap<String, Double> read(Path file) {
        SortedMap<String, Double> figures = new TreeMap<>();
        try {
            for (String line : Files.readAllLines(file)) {
                if (!line.matches("[^\t]+\t\\d+(\\.\\d+)?")) {
                    throw new DataException(
                            file + " has the line \"" + line + "\"; expected a name, a tab and a number.");
                }
                int tab = line.indexOf('\t');
                figures.put(line.substring(0, tab), Double.parseDouble(line.substring(tab + 1)));
            }
        } catch (IOException e) {
            throw new DataException(file + " cannot be read. Write it with --record.", e);
        }
        return figures;
    }
}
