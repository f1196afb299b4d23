package dev.larch.bench.recall.method;

import dev.larch.Embedder;
import dev.larch.Reranker;
import dev.larch.Summarizer;
import org.jspecify.annotations.Nullable;

/**
 * What all methods of a run have in common.
 *
 * @param summarizer null for the built-in one
 */
public record Setup(
        Embedder embedder,
        @Nullable Summarizer summarizer,
        @Nullable Reranker reranker,
        double theta0,
        double lambda,
        long seed) {
    public Setup withThresholds(double theta0, double lambda) {
        return new Setup(embedder, summarizer, reranker, theta0, lambda, seed);
    }

    public Setup withSummarizer(@Nullable Summarizer summarizer) {
        return new Setup(embedder, summarizer, reranker, theta0, lambda, seed);
    }
}
