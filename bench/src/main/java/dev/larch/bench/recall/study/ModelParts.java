package dev.larch.bench.recall.study;

import dev.larch.Hit;
import dev.larch.LanguageModel;
import dev.larch.LarchException;
import dev.larch.Memory;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.bench.data.Corpus;
import dev.larch.bench.data.Question;
import dev.larch.bench.recall.method.Store;
import dev.larch.bench.recall.report.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Sets a space whose summarizer, profiler, judge, tagger and walker are one model beside a space that has no model. */
public final class ModelParts {
    /** One more than the tries that the engine gives a memory. */
    private static final int MOST_IDLE_WAITS = 4;

    private static final int HITS_OFFERED = 100;

    /** Asks each prompt once, so that the engine's retries of a refused reply cost nothing and come to an end. */
    private record Remembering(LanguageModel model, Map<List<String>, Optional<String>> replies)
            implements LanguageModel {
        @Override
        public String reply(String system, String user) {
            return replies.computeIfAbsent(List.of(system, user), unused -> ask(system, user))
                    .orElseThrow(() -> new LarchException(
                            LarchException.Reason.MODEL, "The call failed, or its reply was cut off.", null));
        }

        private Optional<String> ask(String system, String user) {
            try {
                return Optional.of(model.reply(system, user));
            } catch (LarchException failed) {
                return Optional.empty();
            }
        }
    }

    private final Remembering model;
    private final Map<String, List<double[]>> pairs = new LinkedHashMap<>();
    private long faults;

    private ModelParts(LanguageModel model) {
        this.model = new Remembering(model, new ConcurrentHashMap<>());
    }

    public static void run(Lab lab, LanguageModel model) {
        // A server that is down would pass for a harmless model.
        model.reply("Reply with one word.", "What colour is the sky?");
        ModelParts study = new ModelParts(model);
        for (Corpus corpus : lab.dataset().corpora()) {
            lab.working(corpus, "a model's parts");
            study.compare(lab, corpus);
        }
        study.report(lab);
    }

    private void compare(Lab lab, Corpus corpus) {
        try (Store plain = new Store(lab.setup().withSummarizer(null));
                Store modelled = new Store(
                        lab.setup().withSummarizer(model.summarizer()),
                        builder -> builder.executor(work -> {})
                                .profiler(model.profiler())
                                .judge(model.examinedJudge())
                                .judgeRetires(true)
                                .tagger(model.tagger()))) {
            plain.load(corpus.items());
            modelled.add(corpus.items());
            settle(modelled);
            faults += modelled.space().check().size() + (texts(plain).equals(texts(modelled)) ? 0 : 1);
            for (Question question : corpus.answerable()) {
                UnaryOperator<Query.Builder> prompt =
                        query -> query.k(HITS_OFFERED).budget(question.budget()).profile(true);
                double found = found(plain, question, query -> query);
                add("found@10", found, found(modelled, question, query -> query));
                add(
                        "first",
                        found(plain, question, query -> query.k(1)),
                        found(modelled, question, query -> query.k(1)));
                add("in the prompt", found(plain, question, prompt), found(modelled, question, prompt));
                add("found@10, walking", found, found(modelled, question, query -> query.walker(model.walker())));
            }
        }
    }

    /** A wait ends at the first refused reply, so it is repeated until no new prompt is left. */
    private void settle(Store store) {
        for (int idle = 0; idle < MOST_IDLE_WAITS; ) {
            int asked = model.replies().size();
            try {
                store.space().awaitSummaries();
                return;
            } catch (LarchException refused) {
                idle = model.replies().size() > asked ? 0 : idle + 1;
            }
        }
    }

    private static List<String> texts(Store store) {
        return store.space().export().map(Memory::text).toList();
    }

    private static double found(Store store, Question question, UnaryOperator<Query.Builder> options) {
        Query query = options.apply(Query.builder(question.query())).build();
        Recall recall = store.recall(query, question.asked());
        long found = Stream.concat(
                        recall.hits().stream().map(Hit::id),
                        recall.profile().stream().flatMap(entry -> entry.sources().stream()))
                .distinct()
                .filter(question.evidence()::contains)
                .count();
        return 100.0 * found / Math.min(query.k(), question.evidence().size());
    }

    private void add(String measure, double without, double with) {
        pairs.computeIfAbsent(measure, unused -> new ArrayList<>()).add(new double[] {without, with});
    }

    private void report(Lab lab) {
        Table table = lab.table(
                "model parts",
                "The evidence that is recalled, in percent, with no model and with the chat model in every part. The"
                        + " prompt is the profile and the hits that fit the question's budget.");
        pairs.forEach((measure, scores) -> {
            double[] without = scores.stream().mapToDouble(pair -> pair[0]).toArray();
            double[] with = scores.stream().mapToDouble(pair -> pair[1]).toArray();
            table.row()
                    .text("measure", measure)
                    .count("questions", scores.size())
                    .percent("no model", Arrays.stream(without).average().orElseThrow())
                    .percent("model", Arrays.stream(with).average().orElseThrow())
                    .difference("change", lab.bootstrap().difference(with, without));
        });
        lab.table("model's calls", "A fault is one that the store's check finds, or a change to the memories' texts.")
                .row()
                .count("calls", model.replies().size())
                .count("failed", (double) model.replies().values().stream()
                        .filter(Optional::isEmpty)
                        .count())
                .count("faults", (double) faults);
    }
}
