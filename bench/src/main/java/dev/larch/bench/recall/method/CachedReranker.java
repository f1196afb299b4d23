package dev.larch.bench.recall.method;

import dev.larch.Reranker;
import dev.larch.bench.recall.report.Report;
import dev.larch.onnx.OnnxReranker;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A cross-encoder that reads each pair once in a run, however many methods ask, and knows what a pair costs. */
public final class CachedReranker implements Reranker, AutoCloseable {
    private final OnnxReranker model;
    private final Map<List<String>, Double> scores = new HashMap<>();
    private long recalls;
    private long pairs;
    private long nanos;

    public CachedReranker(OnnxReranker model) {
        this.model = model;
        // Loading is no part of a recall's cost.
        model.score("", List.of(""));
    }

    @Override
    public synchronized List<Double> score(String query, List<String> texts) {
        recalls++;
        pairs += texts.size();
        return texts.stream()
                .map(text -> scores.computeIfAbsent(List.of(query, text), pair -> timed(query, text)))
                .toList();
    }

    /** A single pair runs on the caller's thread. */
    private double timed(String query, String text) {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        double score = model.score(query, List.of(text)).get(0);
        nanos += ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
        return score;
    }

    @Override
    public boolean givesLogOdds() {
        return model.givesLogOdds();
    }

    public synchronized void reportCost(Report report) {
        double pair = nanos / 1e6 / Math.max(1, scores.size());
        double each = (double) pairs / Math.max(1, recalls);
        report.table(
                        "all data sets",
                        "the reranker's cost",
                        "Milliseconds of one core. Larch spreads them over all cores.")
                .row()
                .number("pairs in a recall", each)
                .number("for a pair", pair)
                .number("for a recall", pair * each);
    }

    @Override
    public void close() {
        model.close();
    }
}
