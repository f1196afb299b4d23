package dev.larch.bench.recall.study;

import dev.larch.Query;
import dev.larch.bench.data.Corpus;
import dev.larch.bench.data.Item;
import dev.larch.bench.recall.method.Method;
import dev.larch.bench.recall.method.Store;
import dev.larch.bench.recall.report.Row;
import dev.larch.bench.recall.report.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Asks the same questions in a space that is too large to score whole. The distractors are stored once; each of the
 * data set's spaces joins them in turn, and is forgotten again.
 */
public final class Distractors {
    private static final int SESSION_TURNS = 20;
    private static final List<Method> METHODS = List.of(Method.LARCH, Method.FLAT_HYBRID);
    private static final List<Query.Mode> MODES = List.of(Query.Mode.TREE, Query.Mode.FLAT_HYBRID);

    private Distractors() {}

    public static void run(Lab lab, List<String> lines) {
        List<Outcomes> alone = Trial.run(lab, METHODS, false).results();
        List<Outcomes> crowded = crowded(lab, lines);
        Table table = lab.table(
                "distractors",
                lab.dataset().measure() + " alone and among " + lines.size()
                        + " lines of other dialogue, and the work per question there.");
        for (int i = 0; i < METHODS.size(); i++) {
            Outcomes before = alone.get(i).answerable();
            Outcomes after = crowded.get(i);
            Row row = table.row()
                    .text("method", after.method())
                    .percent("alone", before.score())
                    .percent("with distractors", after.score())
                    .difference("change", lab.bootstrap().difference(after.scores(), before.scores()));
            Outcome.WORK.forEach(work -> row.count(work, after.mean(work)));
        }
    }

    private static List<Outcomes> crowded(Lab lab, List<String> lines) {
        List<Outcomes> results = METHODS.stream()
                .map(method -> new Outcomes(method.name(), new ArrayList<>()))
                .toList();
        // These methods read no summaries, so none are written.
        try (Store store = new Store(lab.setup(), builder -> builder.executor(dropped -> {}))) {
            lab.progress().accept(lab.dataset().name() + ": storing " + lines.size() + " distractors");
            store.add(sessions(lines, lab.dataset().corpora()));
            for (Corpus corpus : lab.dataset().corpora()) {
                lab.working(corpus, "among distractors");
                store.add(corpus.items());
                Exam exam = new Exam(lab.dataset(), corpus, false);
                for (int i = 0; i < MODES.size(); i++) {
                    Query.Mode mode = MODES.get(i);
                    results.get(i)
                            .all()
                            .addAll(exam.ask(store.retriever(query -> query.mode(mode)), corpus.answerable()));
                }
                store.forget(corpus.items());
            }
        }
        return results;
    }

    /** Spreads the lines over the time that the data set covers, so that a date alone does not rule them out. */
    private static List<Item> sessions(List<String> lines, List<Corpus> corpora) {
        LongSummaryStatistics seconds = corpora.stream()
                .flatMap(corpus -> corpus.items().stream())
                .map(Item::time)
                .filter(Objects::nonNull)
                .mapToLong(Instant::getEpochSecond)
                .summaryStatistics();
        return IntStream.range(0, lines.size())
                .mapToObj(i -> {
                    int start = i - i % SESSION_TURNS;
                    Instant time = seconds.getCount() == 0
                            ? null
                            : Instant.ofEpochSecond(
                                    seconds.getMin() + (seconds.getMax() - seconds.getMin()) * start / lines.size());
                    return new Item("(distractor " + i + ")", lines.get(i), null, "(distractors " + start + ")", time);
                })
                .toList();
    }
}
