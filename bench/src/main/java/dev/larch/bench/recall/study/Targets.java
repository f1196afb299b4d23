package dev.larch.bench.recall.study;

import dev.larch.bench.recall.report.Report;
import dev.larch.bench.recall.report.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoublePredicate;

/** What Larch sets out to reach with its default settings, beside the figures that a run measured. */
public final class Targets {
    /** Means are sums of fractions, and must not miss a bound by a rounding error. */
    private static final double ROUNDING = 1e-9;

    private record Bound(String text, DoublePredicate holds) {}

    /** Data sets and figures are regular expressions. */
    private record Target(String datasets, String figures, Bound bound) {}

    private record Figure(String dataset, String name, double value) {}

    private static final List<Target> ALL = List.of(
            new Target("locomo", "larch", atLeast(80)),
            new Target("locomo", "larch, held out", atLeast(86)),
            new Target("locomo", "larch, by kind, multi-hop", atLeast(60)),
            new Target("when", "larch, found@10", atLeast(92)),
            new Target("meetings", "larch, covered, (whole|topic)", atLeast(44)),
            new Target("meetings", "larch, found@10", atLeast(40)),
            new Target("assistant", "larch, covered", atLeast(52)),
            new Target("assistant", "larch, found@10", atLeast(63)),
            new Target("life", "larch, carried, period", atLeast(80)),
            new Target("preferences", "larch, first", atLeast(55)),
            new Target("fact-updates-mh-.*", "larch", atLeast(40)),
            new Target("locomo", "larch over flat-hybrid, held out", atLeast(8)),
            new Target("memfail-coexisting", "larch", atLeast(45)),
            new Target("memfail-long-hop", "larch", atLeast(70)),
            new Target("memfail-(conditional.*|persona)", "larch", atLeast(98)),
            new Target("memfail-persona.*", "flagged: unanswerable(, name is absent)?", atLeast(80)),
            new Target("memfail-persona.*", "flagged: answerable", atMost(5)),
            new Target("longmemeval-pooled", "larch over flat", positive()),
            new Target("longmemeval-pooled", "larch over flat-hybrid", positive()),
            new Target("fact-updates-sh-.*", "larch", atLeast(90)),
            new Target("locomo|memfail-(?!.*apart).*", "larch over no-lifecycle", atLeast(-0.5)),
            new Target("locomo", "change after feedback, rated", positive()),
            new Target("locomo", "change after feedback, others", atLeast(2)),
            new Target("locomo", "change after feedback, rated, a fifth wrong", atLeast(0)),
            new Target("locomo", "change after feedback, others, a fifth wrong", atLeast(0)),
            new Target(".*", "first level: agreement with subjects", atLeast(68)),
            new Target("locomo", "first level: main speaker's share", atMost(70)),
            new Target("locomo", "summaries, ROUGE-1", atLeast(36)),
            new Target("locomo", "summaries over openings, ROUGE-1", positive()),
            new Target("locomo", "summaries over openings, ROUGE-2", positive()),
            new Target(".*", "summarizer calls per memory, in bulk", atMost(0.5)),
            new Target(".*", "summarizer calls per memory, turn by turn", atMost(1)));

    private final List<Figure> figures = new ArrayList<>();

    /** Adds a row for each target that the run has a figure for. */
    public void report(Report report) {
        Table table = report.table("all data sets", "targets", "Scores are in percent, and differences in points.");
        for (Target target : ALL) {
            for (Figure figure : figures) {
                if (figure.dataset().matches(target.datasets()) && figure.name().matches(target.figures())) {
                    table.row()
                            .text("data set", figure.dataset())
                            .text("figure", figure.name())
                            .number("measured", figure.value())
                            .text("target", target.bound().text())
                            .text("verdict", target.bound().holds().test(figure.value()) ? "met" : "MISSED");
                }
            }
        }
    }

    /** The figures whose names match an expression, as "data set: name". */
    Map<String, Double> figures(String names) {
        Map<String, Double> chosen = new TreeMap<>();
        figures.stream()
                .filter(figure -> figure.name().matches(names))
                .forEach(figure -> chosen.put(figure.dataset() + ": " + figure.name(), figure.value()));
        return chosen;
    }

    void note(String dataset, String name, double value) {
        figures.add(new Figure(dataset, name, value));
    }

    private static Bound atLeast(double bound) {
        return new Bound("at least " + plain(bound), value -> value >= bound - ROUNDING);
    }

    private static Bound atMost(double bound) {
        return new Bound("at most " + plain(bound), value -> value <= bound + ROUNDING);
    }

    private static Bound positive() {
        return new Bound("above 0", value -> value > ROUNDING);
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
