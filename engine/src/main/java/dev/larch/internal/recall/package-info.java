/**
 * Runs a recall one way through four packages: {@code question} reads the query, {@code source} gathers leaves,
 * {@code score} ranks them and {@code pack} fits them into a budget. This package picks the steps and holds the
 * lock, which no model call and no reading of the query happens under.
 */
@NullMarked
package dev.larch.internal.recall;

import org.jspecify.annotations.NullMarked;
