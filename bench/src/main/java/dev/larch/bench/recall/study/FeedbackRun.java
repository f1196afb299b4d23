package dev.larch.bench.recall.study;

import dev.larch.Feedback;
import dev.larch.bench.data.Corpus;
import dev.larch.bench.data.Question;
import dev.larch.bench.recall.method.Retriever;
import dev.larch.bench.recall.method.Store;
import dev.larch.bench.recall.report.Interval;
import dev.larch.bench.recall.report.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Simulates a user on a random half of each space's questions, and then asks all of them again. The user rates only
 * hits that were shown: a like for evidence and, if some evidence was missing, a dislike for the rest. A second user
 * turns a fifth of those ratings into their opposites.
 */
public final class FeedbackRun {
    private static final double WRONG = 0.2;

    private record Half(String name, List<Outcome> before, List<Outcome> after) {
        Half(String name) {
            this(name, new ArrayList<>(), new ArrayList<>());
        }
    }

    private FeedbackRun() {}

    public static void run(Lab lab) {
        List<Half> halves = Stream.of("rated", "others", "rated, a fifth wrong", "others, a fifth wrong")
                .map(Half::new)
                .toList();
        for (Corpus corpus : lab.dataset().corpora()) {
            lab.working(corpus, "feedback");
            run(lab, corpus, halves.get(0), halves.get(1), 0);
            run(lab, corpus, halves.get(2), halves.get(3), WRONG);
        }
        Table table = lab.table(
                "feedback", lab.dataset().measure() + " before and after simulated feedback on half of the questions.");
        for (Half half : halves) {
            if (!half.before().isEmpty()) {
                Outcomes before = new Outcomes("before", half.before());
                Outcomes after = new Outcomes("after", half.after());
                Interval change = lab.bootstrap().difference(after.scores(), before.scores());
                table.row()
                        .text("half", half.name())
                        .count("questions", before.size())
                        .percent("before", before.score())
                        .percent("after", after.score())
                        .difference("change", change)
                        .difference(
                                "change in nDCG",
                                lab.bootstrap().difference(after.values(Outcome.NDCG), before.values(Outcome.NDCG)));
                lab.figure("change after feedback, " + half.name(), change.mean());
            }
        }
    }

    private static void run(Lab lab, Corpus corpus, Half rated, Half others, double wrong) {
        List<Question> questions = new ArrayList<>(corpus.answerable());
        Random random = new Random(lab.setup().seed());
        Collections.shuffle(questions, random);
        List<Question> first = questions.subList(0, (questions.size() + 1) / 2);
        List<Question> second = questions.subList(first.size(), questions.size());
        Exam exam = new Exam(lab.dataset(), corpus, false);
        try (Store store = new Store(lab.setup())) {
            store.load(corpus.items());
            Retriever larch = store.retriever(query -> query);
            List<Outcome> shown = exam.ask(larch, first);
            rated.before().addAll(shown);
            others.before().addAll(exam.ask(larch, second));
            shown.forEach(outcome -> rate(store, outcome, () -> random.nextDouble() < wrong));
            rated.after().addAll(exam.ask(larch, first));
            others.after().addAll(exam.ask(larch, second));
        }
    }

    private static void rate(Store store, Outcome outcome, BooleanSupplier slips) {
        Question question = outcome.question();
        for (String id : outcome.hits()) {
            boolean evidence = question.evidence().contains(id);
            if (evidence || outcome.measure(Outcome.SCORE) < 100) {
                boolean liked = evidence != slips.getAsBoolean();
                store.space().feedback(question.query(), id, liked ? Feedback.Type.LIKE : Feedback.Type.DISLIKE);
            }
        }
    }
}
