package dev.larch.bench.recall.study;

import dev.larch.Query;
import dev.larch.bench.data.Corpus;
import dev.larch.bench.recall.method.Store;
import java.time.Instant;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How well {@code nothingRelevant} tells a data set's answerable questions from those about things never said in it. */
public final class NeverSaid {
    /** Model-written, on subjects that a conversation is unlikely to have touched. */
    private static final List<String> QUESTIONS = """
            When does my falconry licence expire?
            What did I say about the tuba repair?
            Which dialysis clinic do I go to?
            How much did the narrowboat cost?
            What was the name of my fencing coach?
            Where did we put the seismometer?
            Why did the alpaca need surgery?
            Who inherited the vineyard?
            What is the combination of the gun safe?
            How did the jury duty go?
            Which glacier did I ski across?
            What did we decide about the septic tank?
            When is my cousin's ordination?
            What dose of lithium was prescribed?
            How many stamps are in the collection?
            What went wrong with the hovercraft?
            Who is my parole officer?
            What did the chimney sweep find?
            Which dialect of Quechua am I learning?
            What colour did we paint the lighthouse?
            Good morning!
            Thanks, bye.
            """.lines().toList();

    private NeverSaid() {}

    public static void run(Lab lab) {
        IntSummaryStatistics answerable = new IntSummaryStatistics();
        IntSummaryStatistics neverSaid = new IntSummaryStatistics();
        for (Corpus corpus : lab.dataset().corpora()) {
            lab.working(corpus, "questions about what was never said");
            try (Store store = new Store(lab.setup())) {
                store.load(corpus.items());
                corpus.answerable()
                        .forEach(question -> answerable.accept(flags(store, question.query(), question.asked())));
                QUESTIONS.forEach(question -> neverSaid.accept(flags(store, question, null)));
            }
        }
        double recall = 100 * neverSaid.getAverage();
        double falseAlarms = 100 * answerable.getAverage();
        lab.table(
                        "never said",
                        "In percent. Recall: the never-said questions for which nothingRelevant is true. False alarms: the answerable ones. Precision: the flags that are right, were both kinds equally common.")
                .row()
                .count("never said", (double) neverSaid.getCount())
                .count("answerable", (double) answerable.getCount())
                .percent("recall", recall)
                .percent("false alarms", falseAlarms)
                .percent("precision", recall == 0 ? 0 : 100 * recall / (recall + falseAlarms));
    }

    private static int flags(Store store, String question, @Nullable Instant asked) {
        return store.recall(Query.builder(question).build(), asked).nothingRelevant() ? 1 : 0;
    }
}
