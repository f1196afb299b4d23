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

/**
 * Simulates a user on a random half of each space's questions, and then asks all of them again. The user rates only
 * hits that were shown: a like for evidence and, if some evidence was missing, a dislike for the rest.
 */
public final class FeedbackRun {
    private record Half(String name, List<Outcome> before, List<Outcome> after) {
        Half(String name) {
            this(name, new ArrayList<>(), new ArrayList<>());
        }
    }

    private FeedbackRun() {}

    public static void run(Lab lab) {
        Half rated = new Half("rated");
        Half others = new Half("others");
        for (Corpus corpus : lab.dataset().corpora()) {
            lab.working(corpus, "feedback");
            run(lab, corpus, rated, others);
        }
        Table table = lab.table(
                "feedback", lab.dataset().measure() + " before and after simulated feedback on half of the questions.");
        for (Half half : List.of(rated, others)) {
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

    private static void run(Lab lab, Corpus corpus, Half rated, Half others) {
        List<Question> questions = new ArrayList<>(corpus.answerable());
        Collections.shuffle(questions, new Random(lab.setup().seed()));
        List<Question> first = questions.subList(0, (questions.size() + 1) / 2);
        List<Question> second = questions.subList(first.size(), questions.size());
        Exam exam = new Exam(lab.dataset(), corpus, false);
        try (Store store = new Store(lab.setup())) {
            store.load(corpus.items());
            Retriever larch = store.retriever(query -> query);
            List<Outcome> shown = exam.ask(larch, first);
            rated.before().addAll(shown);
            others.before().addAll(exam.ask(larch, second));
            shown.forEach(outcome -> rate(store, outcome));
            rated.after().addAll(exam.ask(larch, first));
            others.after().addAll(exam.ask(larch, second));
        }
    }

    private static void rate(Store store, Outcome outcome) {
        Question question = outcome.question();
        for (String id : outcome.hits()) {
            if (question.evidence().contains(id)) {
                store.space().feedback(question.query(), id, Feedback.Type.LIKE);
            } else if (outcome.measure(Outcome.SCORE) < 100) {
                store.space().feedback(question.query(), id, Feedback.Type.DISLIKE);
            }
        }
    }
}
