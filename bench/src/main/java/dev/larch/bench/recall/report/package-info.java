/**
 * Results as tables and plots, and their forms for a terminal, JSON and HTML.
 *
 * <p>A study fills one table and all three forms are made from it, so they cannot disagree.
 */
@NullMarked
package dev.larch.bench.recall.report;

import org.jspecify.annotations.NullMarked;
