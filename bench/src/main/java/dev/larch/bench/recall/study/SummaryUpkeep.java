package dev.larch.bench.recall.study;

import dev.larch.bench.data.Corpus;
import dev.larch.bench.data.Item;
import dev.larch.bench.recall.method.Store;
import dev.larch.bench.recall.report.Table;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;

/** Counts the built-in summaries that one write makes stale, while a data set's spaces are poured into one. */
public final class SummaryUpkeep {
    private static final int WRITES = 50;
    private static final int FIRST_SIZE = 80;
    private static final int GROWTH = 4;

    private SummaryUpkeep() {}

    public static void run(Lab lab) {
        List<Item> items = new ArrayList<>();
        for (Corpus corpus : lab.dataset().corpora()) {
            String prefix = corpus.name() + "/";
            corpus.items().stream()
                    .map(item -> new Item(
                            prefix + item.id(),
                            item.text(),
                            item.speaker(),
                            item.session() == null ? null : prefix + item.session(),
                            item.time()))
                    .forEach(items::add);
        }
        Table table = lab.table(
                "summaries to refresh",
                "In both trees, after each of " + WRITES + " single writes to a space of this size.");
        try (Store store = new Store(lab.setup().withSummarizer(null), builder -> builder.executor(work -> {}))) {
            for (int stored = 0, size = FIRST_SIZE; size + WRITES <= items.size(); size *= GROWTH) {
                lab.progress().accept(lab.dataset().name() + ": upkeep at " + size);
                store.load(items.subList(stored, size));
                IntSummaryStatistics stale = new IntSummaryStatistics();
                for (stored = size; stored < size + WRITES; stored++) {
                    store.add(List.of(items.get(stored)));
                    stale.accept(store.space().stats().staleSummaries());
                    store.space().awaitSummaries();
                }
                table.row()
                        .count("memories", size)
                        .number("mean", stale.getAverage())
                        .count("most", stale.getMax());
            }
        }
    }
}
