package dev.larch.bench.recall.report;

/** A mean with the ends of its 95% confidence interval. */
public record Interval(double mean, double low, double high) {}
