package dev.larch.bench.speed.report;

import dev.larch.bench.speed.index.Contender;
import dev.larch.bench.speed.index.IndexResult;
import dev.larch.bench.speed.index.IndexResult.Curve;
import dev.larch.bench.speed.index.IndexResult.Point;
import dev.larch.bench.speed.report.Chart.Axis;

/** What goes into each plot. */
record Plots(Measurements measured, String data) {
    private static final Axis SIZE = new Axis("memories", true);

    /** A sweep starts far below the recall that anyone wants, which would squeeze the rest into a corner. */
    private static final double LEAST_RECALL = 0.8;

    String insertTime() {
        Chart chart = new Chart("Insert, " + data, SIZE, new Axis("microseconds", true));
        for (IndexResult result : measured.index()) {
            if (result.contender() != Contender.LANGCHAIN4J
                    && !result.contender().isVariant()) {
                chart.add(
                        result.contender().label(),
                        result.size(),
                        result.insert().median());
            }
        }
        return chart.svg();
    }

    String searchTime() {
        Chart chart = new Chart("Search at a recall@10 of 0.95, " + data, SIZE, new Axis("microseconds", true));
        for (IndexResult result : measured.index()) {
            for (Curve curve : result.searches()) {
                Point point = curve.atTarget();
                if (point != null && !result.contender().isVariant()) {
                    chart.add(curve.name(), result.size(), point.time().median());
                }
            }
        }
        return chart.svg();
    }

    /** Against a logarithmic size, logarithmic growth is a straight line. */
    String comparisons() {
        Chart chart = new Chart("Comparisons at a recall@10 of 0.95, " + data, SIZE, new Axis("comparisons", false));
        for (IndexResult result : measured.index()) {
            Contender contender = result.contender();
            Point point = result.searches().get(0).atTarget();
            if (contender == Contender.LARCH) {
                chart.add("larch insert", result.size(), result.insertComparisons());
            }
            if (point != null && (contender == Contender.LARCH || contender.isGraphPeer())) {
                chart.add(contender.label() + " search", result.size(), point.comparisons());
            }
        }
        return chart.svg();
    }

    /** Each setting of each graph, by what its insert and its search cost. Lower and further left is better. */
    String frontier() {
        Chart chart = new Chart(
                Tables.format("Insert against search among %,d, %s", measured.size(), data),
                new Axis("insert, microseconds", true),
                new Axis("search at a recall@10 of 0.95, microseconds", true));
        for (IndexResult result : measured.atLargest(contender -> contender != Contender.LANGCHAIN4J)) {
            Point point = result.searches().get(0).atTarget();
            if (point != null) {
                chart.add(
                        result.contender().label(),
                        result.insert().median(),
                        point.time().median());
            }
        }
        return chart.svg();
    }

    String recallAgainstThroughput() {
        String title = Tables.format("Search among %,d, %s", measured.size(), data);
        Chart chart = new Chart(title, new Axis("recall@10", false), new Axis("queries per second", true));
        for (IndexResult result : measured.atLargest(contender -> !contender.isVariant())) {
            for (Curve curve : result.searches()) {
                curve.sweep().stream()
                        .filter(point -> point.recall() >= LEAST_RECALL)
                        .forEach(point -> chart.add(
                                curve.name(), point.recall(), 1e6 / point.time().median()));
            }
        }
        return chart.svg();
    }
}
