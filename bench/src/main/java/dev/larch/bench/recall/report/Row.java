package dev.larch.bench.recall.report;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** One row of a table: cells by their columns' names, each with an exact value and a text to show. */
public final class Row {
    record Cell(Object value, String text) {
        boolean isText() {
            return value instanceof String;
        }
    }

    private final Map<String, Cell> cells = new LinkedHashMap<>();

    Row() {}

    public Row text(String column, String text) {
        return put(column, text, text);
    }

    public Row count(String column, double value) {
        return put(column, value == Math.rint(value) ? (Object) (long) value : (Object) value, format("%,.0f", value));
    }

    public Row percent(String column, double value) {
        return put(column, value, format("%.1f", value));
    }

    public Row number(String column, double value) {
        return put(column, value, format("%.2f", value));
    }

    public Row interval(String column, Interval percent) {
        return put(column, percent, format("%.1f [%.1f, %.1f]", percent.mean(), percent.low(), percent.high()));
    }

    public Row difference(String column, Interval points) {
        return put(column, points, format("%+.1f [%+.1f, %+.1f]", points.mean(), points.low(), points.high()));
    }

    Map<String, Cell> cells() {
        return cells;
    }

    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    private Row put(String column, Object value, String text) {
        cells.put(column, new Cell(value, text));
        return this;
    }
}
