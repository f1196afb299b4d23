package dev.larch.bench.recall.study;

import dev.larch.bench.data.Corpus;
import dev.larch.bench.data.Dataset;
import dev.larch.bench.data.Item;
import dev.larch.bench.data.Question;
import dev.larch.bench.recall.method.Found;
import dev.larch.bench.recall.method.Retrieved;
import dev.larch.bench.recall.method.Retriever;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks one space's questions and marks the answers. */
final class Exam {
    static final List<Integer> DEPTHS = List.of(1, 5, 10, 20, 50);
    static final List<Integer> BUDGETS = List.of(128, 256, 512, 1024);

    private static final int DEEPEST = 50;

    private final Dataset dataset;
    private final Corpus corpus;
    private final boolean curves;
    private final Map<String, Item> items = new HashMap<>();

    /**
     * With curves, each question is asked a second time for a long list, since a search for more hits may look at
     * more candidates and would flatter the figure at the data set's own k.
     */
    Exam(Dataset dataset, Corpus corpus, boolean curves) {
        this.dataset = dataset;
        this.corpus = corpus;
        this.curves = curves;
        corpus.items().forEach(item -> items.put(item.id(), item));
    }

    static String atDepth(int k) {
        return "@" + k;
    }

    static String atBudget(int tokens) {
        return tokens + " tokens";
    }

    List<Outcome> ask(Retriever retriever, List<Question> questions) {
        return questions.stream().map(question -> mark(question, retriever)).toList();
    }

    /** The best that any method could do: the evidence, shortest first. */
    List<Outcome> ceiling() {
        return corpus.questions().stream()
                .map(question -> mark(question, oracle(question)))
                .toList();
    }

    private Retriever oracle(Question question) {
        List<Found> evidence = evidence(question).stream()
                .map(Found::of)
                .sorted(Comparator.comparingInt(Found::tokens))
                .toList();
        return (query, asked, k) -> new Retrieved(first(k, evidence), 0, 0);
    }

    private Outcome mark(Question question, Retriever retriever) {
        Retrieved answer = retriever.retrieve(question.query(), question.asked(), dataset.k());
        List<Found> hits = first(dataset.k(), answer.hits());
        Map<String, Double> measures = new HashMap<>();
        measures.put(Outcome.COMPARISONS, (double) answer.comparisons());
        measures.put(Outcome.POSTINGS, (double) answer.postings());
        measures.put(Outcome.TIME_NODES, (double) answer.timeNodes());
        measures.put(Outcome.UNKNOWN_NAME, answer.unknownName() ? 100.0 : 0);
        measures.put(Outcome.NOTHING_RELEVANT, answer.nothingRelevant() ? 100.0 : 0);
        measures.put(Outcome.FLAGGED, answer.unknownName() || answer.nothingRelevant() ? 100.0 : 0);
        if (question.answerable()) {
            measures.put(Outcome.SCORE, score(question, hits));
            measures.put(Outcome.NDCG, Scores.ndcg(question.evidence(), hits, dataset.k()));
        }
        if (question.answerable() && curves) {
            List<Found> deep = retriever
                    .retrieve(question.query(), question.asked(), DEEPEST)
                    .hits();
            DEPTHS.forEach(k -> measures.put(atDepth(k), score(question, first(k, k <= dataset.k() ? hits : deep))));
            BUDGETS.forEach(budget -> measures.put(atBudget(budget), score(question, Scores.within(budget, deep))));
        }
        return new Outcome(corpus, question, hits, measures, miss(question, hits, retriever));
    }

    private double score(Question question, List<Found> hits) {
        return Scores.goal(dataset.goal(), question.evidence(), hits);
    }

    private Outcome.Miss miss(Question question, List<Found> hits, Retriever retriever) {
        return evidence(question).stream()
                .map(fact -> miss(fact, hits, retriever))
                .min(Comparator.naturalOrder())
                .orElse(Outcome.Miss.NONE);
    }

    private static Outcome.Miss miss(Item fact, List<Found> hits, Retriever retriever) {
        if (hits.stream().anyMatch(hit -> Scores.isEvidence(hit, List.of(fact.id())))) {
            return Outcome.Miss.NONE;
        }
        if (!retriever.holds(fact)) {
            return Outcome.Miss.STORAGE;
        }
        return hits.stream().anyMatch(hit -> hit.covers().test(fact.id()))
                ? Outcome.Miss.SUMMARY
                : Outcome.Miss.RETRIEVAL;
    }

    private List<Item> evidence(Question question) {
        return question.evidence().stream()
                .filter(items::containsKey)
                .map(items::get)
                .toList();
    }

    private static List<Found> first(int k, List<Found> hits) {
        return hits.subList(0, Math.min(k, hits.size()));
    }
}
