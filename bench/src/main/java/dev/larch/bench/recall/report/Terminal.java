package dev.larch.bench.recall.report;

import java.util.ArrayList;
import java.util.List;

/** Draws a table in aligned columns. */
public final class Terminal {
    private Terminal() {}

    /** Names come from users' files, and must not be able to send a terminal commands. */
    public static String harmless(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cf}]", " ");
    }

    static String render(Table table) {
        if (table.rows.isEmpty()) {
            return harmless(table.dataset + ": " + table.name) + "\nThis run measured none.\n\n";
        }
        List<StringBuilder> lines = new ArrayList<>();
        for (int i = 0; i <= table.rows.size(); i++) {
            lines.add(new StringBuilder());
        }
        for (String column : table.columns()) {
            List<String> cells = new ArrayList<>(List.of(harmless(column)));
            table.rows.forEach(row -> cells.add(harmless(Table.text(row, column))));
            int width = cells.stream().mapToInt(String::length).max().orElseThrow();
            boolean left = table.isText(column);
            for (int i = 0; i < cells.size(); i++) {
                String gap = " ".repeat(width - cells.get(i).length());
                lines.get(i).append("  ").append(left ? cells.get(i) + gap : gap + cells.get(i));
            }
        }
        StringBuilder text = new StringBuilder(harmless(table.dataset + ": " + table.name) + "\n");
        text.append(harmless(table.note)).append("\n\n");
        lines.forEach(line -> text.append(line.toString().stripTrailing()).append('\n'));
        return text.append('\n').toString();
    }
}
