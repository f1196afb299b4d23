/**
 * Larch and its baselines behind one interface, which shows a method the query and never the evidence or category.
 *
 * <p>Whatever is Larch goes through the public API, so the figures are those that a user gets. All methods share one
 * embedder, and those with summaries share one summarizer, so that they differ in their structure alone.
 */
@NullMarked
package dev.larch.bench.recall.method;

import org.jspecify.annotations.NullMarked;
