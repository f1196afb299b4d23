package dev.larch.internal.model;

import dev.larch.Conflict;
import dev.larch.Judge;
import dev.larch.Memory;
import dev.larch.Profiler;
import dev.larch.Reranker;
import dev.larch.Summarizer;
import dev.larch.Tagger;
import dev.larch.internal.limit.Limits;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The optional models of a store, behind time-outs and checks. A call needs its model to be there. */
public record Models(
        Caller caller,
        Metrics metrics,
        @Nullable Summarizer summarizer,
        @Nullable Reranker reranker,
        @Nullable Judge judge,
        boolean judgeRetires,
        @Nullable Tagger tagger,
        @Nullable Profiler profiler) {
    private static final int MOST_FACTS = 128;
    private static final int LONGEST_SUMMARY = 20_000;

    public String summarize(Summarizer.Request request) {
        return metrics.measure(Metrics.Operation.SUMMARIZE, () -> {
            String summary = caller.call(
                    "summarizer", () -> Objects.requireNonNull(summarizer).summarize(request));
            if (Limits.isBlank(summary) || summary.length() > LONGEST_SUMMARY) {
                throw Caller.unusable(
                        "summarizer", "a summary that is blank or longer than " + LONGEST_SUMMARY + " characters");
            }
            return summary.strip();
        });
    }

    public List<Double> rerank(String query, List<String> texts) {
        return metrics.measure(Metrics.Operation.RERANK, () -> {
            List<Double> scores = caller.call(
                    "reranker",
                    () -> List.copyOf(Objects.requireNonNull(reranker).score(query, texts)));
            long finite = scores.stream().filter(Double::isFinite).count();
            if (scores.size() != texts.size() || finite != texts.size()) {
                throw Caller.unusable(
                        "reranker", finite + " finite scores of " + scores.size() + " for " + texts.size() + " texts");
            }
            return scores;
        });
    }

    public boolean contradicts(Conflict conflict) {
        return metrics.measure(
                Metrics.Operation.JUDGE,
                () -> caller.call("judge", () -> Objects.requireNonNull(judge).contradicts(conflict)));
    }

    /** The memory's builder checks the tags, inside the call, so that a bad one counts as the tagger's failure. */
    public List<String> tags(Memory memory) {
        return metrics.measure(
                Metrics.Operation.TAG,
                () -> caller.call(
                        "tagger",
                        () -> memory.toBuilder()
                                .tags(Objects.requireNonNull(tagger).tags(memory))
                                .build()
                                .tags()));
    }

    public List<Profiler.Fact> facts(List<Memory> turns, List<String> keys) {
        return metrics.measure(
                Metrics.Operation.PROFILE,
                () -> caller.call(
                        "profiler",
                        () -> List.copyOf(Objects.requireNonNull(profiler).facts(turns, keys)).stream()
                                .limit(MOST_FACTS)
                                .toList()));
    }
}
