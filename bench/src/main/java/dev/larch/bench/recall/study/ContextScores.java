package dev.larch.bench.recall.study;

import dev.larch.Hit;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.bench.data.Corpus;
import dev.larch.bench.data.Item;
import dev.larch.bench.data.Question;
import dev.larch.bench.recall.method.Store;
import dev.larch.bench.recall.report.Row;
import dev.larch.bench.recall.report.Table;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Collectors;

/** Scores a question set both by its hits and by what a model would read: the context that fits the budget. */
public final class ContextScores {
    private static final String ALL = "all";
    private static final int K = 10;
    private static final int HITS_OFFERED = 100;
    private static final int CHARACTERS_PER_TOKEN = 4;
    private static final int STEMS_THAT_QUOTE = 6;
    private static final Map<String, Query.Mode> METHODS = new LinkedHashMap<>();

    static {
        METHODS.put("larch", Query.Mode.TREE);
        METHODS.put("flat-hybrid", Query.Mode.FLAT_HYBRID);
        METHODS.put("flat", Query.Mode.FLAT);
    }

    /** By measure, category and method. */
    private final Map<String, Map<String, Map<String, DoubleSummaryStatistics>>> scores = new TreeMap<>();

    private ContextScores() {}

    public static void run(Lab lab) {
        ContextScores all = new ContextScores();
        for (Corpus corpus : lab.dataset().corpora()) {
            lab.working(corpus, "hits and contexts");
            try (Store store = new Store(lab.setup())) {
                store.load(corpus.items());
                Map<String, String> texts = corpus.items().stream().collect(Collectors.toMap(Item::id, Item::text));
                for (Question question : corpus.questions()) {
                    METHODS.forEach((method, mode) -> {
                        ObjDoubleConsumer<String> note = (measure, share) -> all.add(measure, question, method, share);
                        scoreHits(store, question, mode, note);
                        scoreContext(store, question, mode, texts, note);
                    });
                }
            }
        }
        all.report(lab);
    }

    private static void scoreHits(Store store, Question question, Query.Mode mode, ObjDoubleConsumer<String> note) {
        if (question.answerable()) {
            Query query = Query.builder(question.query()).mode(mode).k(K).build();
            List<String> ids = ids(store.recall(query, question.asked()));
            double found = ids.stream().filter(question.evidence()::contains).count();
            note.accept("found@10", found / Math.min(K, question.evidence().size()));
            note.accept("first", !ids.isEmpty() && question.evidence().contains(ids.get(0)) ? 1 : 0);
        }
    }

    private static void scoreContext(
            Store store,
            Question question,
            Query.Mode mode,
            Map<String, String> texts,
            ObjDoubleConsumer<String> note) {
        Query.Builder query =
                Query.builder(question.query()).mode(mode).k(HITS_OFFERED).budget(question.budget());
        Recall recall = store.recall(query.build(), question.asked());
        String text = recall.context();
        Set<String> context =
                Prefixes.of(text.substring(0, Math.min(text.length(), CHARACTERS_PER_TOKEN * question.budget())));
        Set<String> wanted = Prefixes.of(Objects.requireNonNullElse(question.answer(), ""));
        wanted.removeAll(Prefixes.of(question.query()));
        if (!wanted.isEmpty()) {
            note.accept("covered", shared(wanted, context) / wanted.size());
        }
        if (question.answerable() && question.evidence().size() <= K) {
            double carried = question.evidence().stream()
                    .filter(ids(recall)::contains)
                    .map(id -> Prefixes.of(Objects.requireNonNull(texts.get(id))))
                    .filter(own -> shared(own, context) >= Math.min(STEMS_THAT_QUOTE, own.size() / 2.0))
                    .count();
            note.accept("carried", carried / question.evidence().size());
        }
    }

    private static List<String> ids(Recall recall) {
        return recall.hits().stream().map(Hit::id).toList();
    }

    private static double shared(Set<String> some, Set<String> others) {
        return (double) some.stream().filter(others::contains).count();
    }

    private void add(String measure, Question question, String method, double share) {
        for (String category : question.category().equals(ALL) ? List.of(ALL) : List.of(ALL, question.category())) {
            scores.computeIfAbsent(measure, unseen -> new LinkedHashMap<>())
                    .computeIfAbsent(category, unseen -> new LinkedHashMap<>())
                    .computeIfAbsent(method, unseen -> new DoubleSummaryStatistics())
                    .accept(100 * share);
        }
    }

    private void report(Lab lab) {
        Table table = lab.table(
                "hits and contexts",
                "In percent. found@10: evidence in the first ten memories, over the most that could be there. first: the"
                        + " first hit is evidence. carried: evidence that the context quotes. covered: the reference"
                        + " answer's words, less the question's, that the context has.");
        scores.forEach((measure, categories) -> categories.forEach((category, methods) -> {
            Row row = table.row().text("measure", measure).text("category", category);
            methods.forEach((method, score) -> {
                row.count("questions", (double) score.getCount()).percent(method, score.getAverage());
                lab.figure(method + ", " + measure + (category.equals(ALL) ? "" : ", " + category), score.getAverage());
            });
        }));
    }
}
