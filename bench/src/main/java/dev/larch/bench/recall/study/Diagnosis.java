package dev.larch.bench.recall.study;

import dev.larch.bench.data.Dataset;
import dev.larch.bench.recall.method.Method;
import dev.larch.bench.recall.method.Shape;
import dev.larch.bench.recall.report.Row;
import dev.larch.bench.recall.report.Table;
import java.util.List;
import java.util.Locale;

/** What lies behind a trial's scores: the trees, the causes of misses, and the warnings that Larch gave. */
public final class Diagnosis {
    private Diagnosis() {}

    public static void report(Lab lab, Trial trial) {
        if (!trial.shapes().isEmpty()) {
            trees(lab, trial.shapes());
        }
        if (lab.dataset().goal() != Dataset.Goal.ANY) {
            misses(lab, trial);
        }
        trial.of(Method.LARCH).ifPresent(larch -> flags(lab, larch));
    }

    private static void trees(Lab lab, List<Shape> all) {
        Table table = lab.table(
                "trees",
                "The worst shape among the spaces, and model calls per memory. Larch's two trees share their calls.");
        for (String tree : all.stream().map(Shape::tree).distinct().toList()) {
            List<Shape> shapes =
                    all.stream().filter(shape -> shape.tree().equals(tree)).toList();
            double memories = shapes.stream().mapToInt(Shape::memories).sum();
            table.row()
                    .text("tree", tree)
                    .count("depth", shapes.stream().mapToInt(Shape::depth).max().orElseThrow())
                    .count(
                            "most children",
                            shapes.stream().mapToInt(Shape::maxChildren).max().orElseThrow())
                    .number(
                            "texts embedded",
                            shapes.stream().mapToDouble(Shape::embedded).sum() / memories)
                    .number(
                            "summarizer calls",
                            shapes.stream().mapToDouble(Shape::summarized).sum() / memories);
        }
    }

    private static void misses(Lab lab, Trial trial) {
        Table table = lab.table(
                "misses",
                "Failed questions by the first stage that lost a fact: it was not stored, came back only under a"
                        + " summary or repeat, or was not found.");
        for (Outcomes method : trial.results()) {
            Row row = table.row().text("method", method.method());
            for (Outcome.Miss stage : List.of(Outcome.Miss.STORAGE, Outcome.Miss.SUMMARY, Outcome.Miss.RETRIEVAL)) {
                row.count(
                        stage.name().toLowerCase(Locale.ROOT),
                        method.where(outcome -> outcome.miss() == stage).size());
            }
        }
    }

    private static void flags(Lab lab, Outcomes larch) {
        Table table = lab.table(
                "flags", "The percentage of questions for which Larch warns that the store may hold no answer.");
        Outcomes unanswerable = larch.where(outcome -> !outcome.question().answerable());
        flags(lab, table, "answerable", larch.answerable());
        flags(lab, table, "unanswerable", unanswerable);
        List<String> categories =
                unanswerable.distinct(outcome -> outcome.question().category());
        if (categories.size() > 1) {
            categories.forEach(category -> flags(lab, table, "unanswerable, " + category, unanswerable.in(category)));
        }
    }

    private static void flags(Lab lab, Table table, String kind, Outcomes some) {
        if (some.size() > 0) {
            Row row = table.row().text("kind", kind).count("questions", some.size());
            List.of(Outcome.FLAGGED, Outcome.UNKNOWN_NAME, Outcome.NOTHING_RELEVANT)
                    .forEach(flag -> row.percent(flag, some.mean(flag)));
            lab.figure("flagged: " + kind, some.mean(Outcome.FLAGGED));
        }
    }
}
