package dev.larch.bench.recall.study;

import dev.larch.bench.data.Dataset;
import dev.larch.bench.recall.method.Method;
import dev.larch.bench.recall.report.Bars;
import dev.larch.bench.recall.report.Interval;
import dev.larch.bench.recall.report.Lines;
import dev.larch.bench.recall.report.Row;
import dev.larch.bench.recall.report.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Sets the methods' scores side by side. The first method is the one that the others are compared with. */
public final class Comparison {
    private final Lab lab;
    private final Dataset dataset;
    private final List<Outcomes> methods;
    private final Outcomes ceiling;

    private Comparison(Lab lab, Trial trial) {
        this.lab = lab;
        this.dataset = lab.dataset();
        this.methods = trial.results().stream().map(Outcomes::answerable).toList();
        this.ceiling = trial.ceiling().answerable();
    }

    public static void report(Lab lab, Trial trial) {
        Comparison comparison = new Comparison(lab, trial);
        comparison.scores("", outcome -> true);
        List<String> parts =
                comparison.ceiling.distinct(outcome -> outcome.corpus().part());
        if (parts.size() > 1) {
            parts.forEach(part ->
                    comparison.scores(part, outcome -> outcome.corpus().part().equals(part)));
        }
        if (trial.hasCurves()) {
            comparison.curves();
        }
        comparison.categories();
    }

    private void scores(String part, Predicate<Outcome> among) {
        Outcomes first = methods.get(0).where(among);
        String suffix = part.isEmpty() ? "" : ", " + part;
        String ndcg = "nDCG@" + dataset.k();
        Table table = lab.table(
                "scores" + suffix,
                first.size() + " questions. " + dataset.meaning()
                        + " Brackets hold 95% paired bootstrap intervals; work is per question.");
        Map<String, Interval> bars = new LinkedHashMap<>();
        for (Outcomes all : methods) {
            Outcomes method = all.where(among);
            Row row = table.row()
                    .text("method", method.method())
                    .percent(dataset.measure(), method.score())
                    .percent(ndcg, method.mean(Outcome.NDCG));
            Outcome.WORK.forEach(work -> row.count(work, method.mean(work)));
            if (!method.method().equals(first.method())) {
                Interval lead = lab.bootstrap().difference(first.scores(), method.scores());
                row.difference("lead of " + first.method(), lead);
                lab.figure(first.method() + " over " + method.method() + suffix, lead.mean());
            }
            lab.figure(method.method() + suffix, method.score());
            bars.put(method.method(), lab.bootstrap().mean(method.scores()));
        }
        Outcomes best = ceiling.where(among);
        table.row()
                .text("method", best.method())
                .percent(dataset.measure(), best.score())
                .percent(ndcg, best.mean(Outcome.NDCG));
        String title = dataset.name() + suffix + ": " + dataset.measure() + " in percent, with 95% intervals";
        table.plot(new Bars(title, bars, Method.LARCH.name()));
    }

    private void curves() {
        List<String> depths = Exam.DEPTHS.stream().map(Exam::atDepth).toList();
        List<String> budgets = Exam.BUDGETS.stream().map(Exam::atBudget).toList();
        Table table = lab.table(
                "depths and budgets",
                "The same measure among the first k hits, and among the whole hits that fit a token budget.");
        for (Outcomes method : withCeiling()) {
            Row row = table.row().text("method", method.method());
            Stream.concat(depths.stream(), budgets.stream()).forEach(at -> row.percent(at, method.mean(at)));
        }
        table.plot(lines("By the number of hits", depths));
        table.plot(lines("By token budget", budgets));
    }

    private Lines lines(String title, List<String> steps) {
        Map<String, List<Double>> lines = new LinkedHashMap<>();
        withCeiling()
                .forEach(method -> lines.put(
                        method.method(), steps.stream().map(method::mean).toList()));
        return new Lines(title, steps, lines, Method.LARCH.name());
    }

    private void categories() {
        List<String> categories = ceiling.distinct(outcome -> outcome.question().category());
        if (categories.size() < 2) {
            return;
        }
        Table table = lab.table("categories", dataset.measure() + " by the kind of question, which no method is told.");
        for (String category : categories) {
            Row row = table.row()
                    .text("category", category)
                    .count("questions", ceiling.in(category).size());
            withCeiling()
                    .forEach(method ->
                            row.percent(method.method(), method.in(category).score()));
            methods.forEach(method -> lab.figure(
                    method.method() + ", by kind, " + category,
                    method.in(category).score()));
        }
    }

    private List<Outcomes> withCeiling() {
        return Stream.concat(methods.stream(), Stream.of(ceiling)).toList();
    }
}
