package dev.larch.bench.recall.study;

import dev.larch.bench.data.Corpus;
import dev.larch.bench.data.Item;
import dev.larch.bench.data.Labelled;
import dev.larch.bench.recall.method.Grouping;
import dev.larch.bench.recall.method.Setup;
import dev.larch.bench.recall.report.Row;
import dev.larch.bench.recall.report.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** Whether the topic tree's first level follows subjects or speakers, beside offline clustering and the published rule. */
public final class FirstLevel {
    private static final String LARCH = "larch";
    private static final int ORDERS = 10;

    /** Ward's merging takes quadratic room, and the published rule's time grows faster than that. */
    private static final int MOST_MEMORIES = 5_000;

    private FirstLevel() {}

    /** The main speaker's share of a group, in the spaces that have two speakers. */
    public static void speakers(Lab lab) {
        Map<String, List<Grouping>> all = new LinkedHashMap<>();
        Map<String, Map<String, List<Grouping>>> parts = new TreeMap<>();
        for (Corpus corpus : lab.dataset().corpora()) {
            if (corpus.items().stream().map(Grouping::speaker).distinct().count() == 2) {
                lab.working(corpus, "topics");
                groupings(lab.setup(), first(corpus.items())).forEach((method, grouping) -> {
                    all.computeIfAbsent(method, unused -> new ArrayList<>()).add(grouping);
                    parts.computeIfAbsent(corpus.part(), unused -> new LinkedHashMap<>())
                            .computeIfAbsent(method, unused -> new ArrayList<>())
                            .add(grouping);
                });
            }
        }
        if (all.isEmpty()) {
            return;
        }
        parts.remove("");
        Table table = lab.table(
                "speakers of topics",
                "The percentage of turns that are by the main speaker of their first-level group, in spaces with two"
                        + " speakers. 50 is the least.");
        all.forEach((method, groupings) -> {
            double share = mean(groupings, Grouping::mainSpeakersShare);
            Row row = table.row()
                    .text("method", method)
                    .count("groups", mean(groupings, Grouping::count))
                    .percent("main speaker", share);
            parts.forEach((part, its) ->
                    row.percent(part, mean(its.getOrDefault(method, List.of()), Grouping::mainSpeakersShare)));
            if (method.equals(LARCH)) {
                lab.figure("first level: main speaker's share", share);
            }
        });
    }

    /** The agreement with known subjects, in the file's order and in others. */
    public static void subjects(Lab lab, Labelled labelled) {
        lab.progress().accept(labelled.name() + ": topics");
        List<Item> items = first(labelled.items());
        Grouping subjects = Grouping.by(items, labelled.subjects());
        Table table = lab.report()
                .table(
                        labelled.name(),
                        "subjects of topics",
                        "Normalized mutual information, in percent, between the first level and the " + subjects.count()
                                + " subjects of " + items.size() + " memories.");
        groupings(lab.setup(), items).forEach((method, grouping) -> {
            table.row()
                    .text("method", method)
                    .count("groups", grouping.count())
                    .percent("agreement", grouping.agreement(subjects))
                    .percent("main speaker", grouping.mainSpeakersShare());
            if (method.equals(LARCH)) {
                lab.targets()
                        .note(labelled.name(), "first level: agreement with subjects", grouping.agreement(subjects));
            }
        });
        orders(lab, labelled, items, subjects);
    }

    private static void orders(Lab lab, Labelled labelled, List<Item> items, Grouping subjects) {
        Random random = new Random(lab.setup().seed());
        Grouping asGiven = Grouping.ofTree(lab.setup(), false, items, items);
        DoubleSummaryStatistics withSubjects = new DoubleSummaryStatistics();
        DoubleSummaryStatistics withGiven = new DoubleSummaryStatistics();
        for (int i = 0; i < ORDERS; i++) {
            List<Item> shuffled = new ArrayList<>(items);
            Collections.shuffle(shuffled, random);
            Grouping grouping = Grouping.ofTree(lab.setup(), false, items, shuffled);
            withSubjects.accept(grouping.agreement(subjects));
            withGiven.accept(grouping.agreement(asGiven));
        }
        Table table = lab.report()
                .table(labelled.name(), "order of arrival", "Larch's first level in " + ORDERS + " shuffled orders.");
        spread(table.row().text("agreement with", "the subjects"), withSubjects);
        spread(table.row().text("agreement with", "the tree in the file's order"), withGiven);
    }

    private static void spread(Row row, DoubleSummaryStatistics values) {
        row.percent("mean", values.getAverage())
                .percent("least", values.getMin())
                .percent("most", values.getMax());
    }

    private static Map<String, Grouping> groupings(Setup setup, List<Item> items) {
        Map<String, Grouping> groupings = new LinkedHashMap<>();
        Grouping larch = Grouping.ofTree(setup, false, items, items);
        groupings.put(LARCH, larch);
        if (larch.count() > 1 && larch.count() < items.size()) {
            groupings.putAll(Grouping.offline(setup, items, larch.count()));
        }
        groupings.put("published rule", Grouping.ofTree(setup, true, items, items));
        return groupings;
    }

    private static List<Item> first(List<Item> items) {
        return items.subList(0, Math.min(items.size(), MOST_MEMORIES));
    }

    private static double mean(List<Grouping> groupings, ToDoubleFunction<Grouping> measure) {
        return groupings.stream().mapToDouble(measure).average().orElse(0);
    }
}
