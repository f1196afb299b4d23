package dev.larch.bench.recall.method;

/**
 * A tree of one space, and what it took to build.
 *
 * @param embedded the texts that were embedded: the memories' pieces, and summaries
 * @param summarized the calls of a plugged-in summarizer
 */
public record Shape(String tree, int memories, int depth, int maxChildren, long embedded, long summarized) {}
