package dev.larch.bench.recall.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All tables of a run, and the settings that it would take to repeat it. */
public final class Report {
    private final Map<String, Object> settings;
    private final List<Table> tables = new ArrayList<>();
    private int printed;

    public Report(Map<String, Object> settings) {
        this.settings = settings;
    }

    public Table table(String dataset, String name, String note) {
        Table table = new Table(dataset, name, note);
        tables.add(table);
        return table;
    }

    /** The tables added since the last call, for a terminal, so that a long run shows its results as they come. */
    public String newText() {
        StringBuilder text = new StringBuilder();
        while (printed < tables.size()) {
            text.append(Terminal.render(tables.get(printed++)));
        }
        return text.toString();
    }

    public String json() {
        ObjectMapper mapper = new ObjectMapper();
        ObjectNode root = mapper.createObjectNode();
        root.set("settings", mapper.valueToTree(settings));
        ArrayNode all = root.putArray("tables");
        for (Table table : tables) {
            ArrayNode rows = all.addObject()
                    .put("dataset", table.dataset)
                    .put("name", table.name)
                    .put("note", table.note)
                    .putArray("rows");
            for (Row row : table.rows) {
                ObjectNode cells = rows.addObject();
                row.cells().forEach((column, cell) -> cells.set(column, mapper.valueToTree(cell.value())));
            }
        }
        return root.toPrettyString() + "\n";
    }

    public String html() {
        return Page.render(settings, tables);
    }

    /** The first plot as an SVG file. */
    public Optional<String> firstPlot() {
        return tables.stream()
                .flatMap(table -> table.plots.stream())
                .findFirst()
                .map(Plot::svg);
    }
}
