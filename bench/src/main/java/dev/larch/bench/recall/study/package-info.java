/**
 * The experiments. Each asks methods a data set's questions and adds tables to the report.
 *
 * <p>Scores are kept for each question, so that any two runs can be compared in pairs.
 */
@NullMarked
package dev.larch.bench.recall.study;

import org.jspecify.annotations.NullMarked;
