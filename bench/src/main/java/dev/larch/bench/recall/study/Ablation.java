package dev.larch.bench.recall.study;

import dev.larch.Signal;
import dev.larch.bench.recall.method.Method;
import dev.larch.bench.recall.report.Bars;
import dev.larch.bench.recall.report.Interval;
import dev.larch.bench.recall.report.Table;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Switches Larch's signals off, one at a time and then tree by tree. */
public final class Ablation {
    /** These need recent turns, feedback, a setting or a model, and have nothing to say in a plain run. */
    private static final EnumSet<Signal> IDLE =
            EnumSet.of(Signal.RECENT_TURNS, Signal.FEEDBACK, Signal.DECAY, Signal.RERANKER);

    private Ablation() {}

    public static void run(Lab lab) {
        List<Method> methods = new ArrayList<>(List.of(Method.LARCH));
        for (Signal signal : EnumSet.complementOf(IDLE)) {
            methods.add(Method.without(signal.name().toLowerCase(Locale.ROOT), Set.of(signal)));
        }
        methods.add(Method.without("time tree", Set.of(Signal.NEIGHBOURS, Signal.SESSION)));
        methods.add(Method.without("topic tree", Set.of(Signal.TOPIC, Signal.LINKS)));
        List<Outcomes> results = Trial.run(lab, methods, false).results().stream()
                .map(Outcomes::answerable)
                .toList();
        Outcomes whole = results.get(0);
        String measure = lab.dataset().measure();
        Table table = lab.table(
                "ablation",
                "Larch without a signal. The time tree is neighbours and session; the topic tree, topic and links.");
        table.row().text("without", "nothing").percent(measure, whole.score());
        Map<String, Interval> bars = new LinkedHashMap<>();
        for (Outcomes less : results.subList(1, results.size())) {
            Interval worth = lab.bootstrap().difference(whole.scores(), less.scores());
            table.row()
                    .text("without", less.method())
                    .percent(measure, less.score())
                    .difference("worth", worth);
            bars.put(less.method(), worth);
        }
        table.plot(new Bars("What each signal is worth, in points of " + measure, bars, ""));
    }
}
