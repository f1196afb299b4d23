package dev.larch.bench.recall.study;

import dev.larch.bench.recall.method.Method;
import dev.larch.bench.recall.method.Shape;
import dev.larch.bench.recall.report.Row;
import dev.larch.bench.recall.report.Table;
import java.util.List;

/** Builds the topic tree again for each pair of MemTree's θ0 and λ. */
public final class Sweep {
    private static final List<Double> THETAS = List.of(0.2, 0.4, 0.6, 0.8);
    private static final List<Double> LAMBDAS = List.of(0.0, 0.5, 1.0);

    private Sweep() {}

    /** The methods are those whose scores are shown. The shape is that of the first tree that they build. */
    public static void run(Lab lab, List<Method> methods) {
        Table table = lab.table(
                "sweep", lab.dataset().measure() + " and the topic tree's worst shape, for each pair of thresholds.");
        for (double theta0 : THETAS) {
            for (double lambda : LAMBDAS) {
                Trial trial = Trial.run(lab.with(lab.setup().withThresholds(theta0, lambda)), methods, false);
                Row row = table.row().number("theta0", theta0).number("lambda", lambda);
                trial.results()
                        .forEach(method ->
                                row.percent(method.method(), method.answerable().score()));
                List<Shape> shapes = trial.shapes().stream()
                        .filter(shape ->
                                shape.tree().equals(trial.shapes().get(0).tree()))
                        .toList();
                row.count(Outcome.COMPARISONS, trial.results().get(0).mean(Outcome.COMPARISONS))
                        .count(
                                "depth",
                                shapes.stream().mapToInt(Shape::depth).max().orElse(0))
                        .count(
                                "most children",
                                shapes.stream()
                                        .mapToInt(Shape::maxChildren)
                                        .max()
                                        .orElse(0));
            }
        }
    }
}
