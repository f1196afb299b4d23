package dev.larch.bench.recall.report;

import java.util.ArrayList;
import java.util.List;

/** A study's figures on one data set, with the plots that go with them. */
public final class Table {
    final String dataset;
    final String name;
    final String note;
    final List<Row> rows = new ArrayList<>();
    final List<Plot> plots = new ArrayList<>();

    Table(String dataset, String name, String note) {
        this.dataset = dataset;
        this.name = name;
        this.note = note;
    }

    public Row row() {
        Row row = new Row();
        rows.add(row);
        return row;
    }

    public void plot(Plot plot) {
        plots.add(plot);
    }

    List<String> columns() {
        return rows.stream()
                .flatMap(row -> row.cells().keySet().stream())
                .distinct()
                .toList();
    }

    boolean isText(String column) {
        return rows.stream().map(row -> row.cells().get(column)).allMatch(cell -> cell == null || cell.isText());
    }

    static String text(Row row, String column) {
        Row.Cell cell = row.cells().get(column);
        return cell == null ? "" : cell.text();
    }
}
