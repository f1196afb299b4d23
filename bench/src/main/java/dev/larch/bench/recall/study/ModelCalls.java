package dev.larch.bench.recall.study;

import dev.larch.Summarizer;
import dev.larch.Tree;
import dev.larch.bench.data.Corpus;
import dev.larch.bench.data.Item;
import dev.larch.bench.recall.method.Setup;
import dev.larch.bench.recall.method.Shape;
import dev.larch.bench.recall.method.Store;
import dev.larch.bench.recall.report.Table;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Counts the calls that a summarizer gets for each memory. */
public final class ModelCalls {
    private enum Way {
        BULK("in bulk"),
        TURNS("turn by turn"),
        PUBLISHED("published rule");

        private final String label;

        Way(String label) {
            this.label = label;
        }
    }

    private ModelCalls() {}

    public static void run(Lab lab) {
        Setup setup = lab.setup()
                .withSummarizer(Objects.requireNonNullElse(lab.setup().summarizer(), ModelCalls::standIn));
        Table table = lab.table(
                "model calls",
                "Per memory, until every summary is up to date. Turn by turn, the background work catches up after"
                        + " each turn.");
        for (Way way : Way.values()) {
            double memories = 0;
            double summarized = 0;
            double embedded = 0;
            for (Corpus corpus : lab.dataset().corpora()) {
                lab.working(corpus, "calls " + way.label);
                Shape shape = store(setup, way, corpus.items());
                memories += shape.memories();
                summarized += (double) shape.summarized();
                embedded += (double) shape.embedded();
            }
            table.row()
                    .text("stored", way.label)
                    .count("memories", memories)
                    .number("summarizer calls", summarized / memories)
                    .number("texts embedded", embedded / memories);
            lab.figure("summarizer calls per memory, " + way.label, summarized / memories);
        }
    }

    private static Shape store(Setup setup, Way way, List<Item> items) {
        try (Store store = new Store(setup, builder -> builder.publishedRule(way == Way.PUBLISHED))) {
            if (way == Way.TURNS) {
                items.forEach(item -> store.load(List.of(item)));
            } else {
                store.load(items);
            }
            return store.shape(way.label, Tree.TOPIC);
        }
    }

    /** Takes the start of every part, up to the length asked for, so that counting needs no model. */
    private static String standIn(Summarizer.Request request) {
        int each = Math.max(1, request.length() / request.parts().size());
        return request.parts().stream()
                .map(part -> part.replaceFirst("^\\[[^]]*] *(?=\\S)", ""))
                .map(part -> part.substring(
                        0, part.offsetByCodePoints(0, Math.min(each, part.codePointCount(0, part.length())))))
                .collect(Collectors.joining(" "));
    }
}
