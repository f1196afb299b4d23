package dev.larch.cli.render;

import dev.larch.importers.json.DisplayText;
import java.util.List;
import java.util.stream.IntStream;

/** Two lists of lines side by side, each line cut to its column. */
public final class Columns {
    private static final int LEFT = 76;
    private static final int RIGHT = 52;

    /** The width of both columns and the rule between them. */
    public static final int WIDTH = LEFT + 3 + RIGHT;

    private Columns() {}

    public static List<String> of(List<String> left, List<String> right) {
        return IntStream.range(0, Math.max(left.size(), right.size()))
                .mapToObj(row -> String.format("%-" + LEFT + "s │ %s", cell(left, row, LEFT), cell(right, row, RIGHT))
                        .stripTrailing())
                .toList();
    }

    private static String cell(List<String> lines, int row, int width) {
        return row < lines.size() ? DisplayText.cut(DisplayText.line(lines.get(row)), width) : "";
    }
}
