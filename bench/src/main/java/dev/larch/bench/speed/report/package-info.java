/** Turns measurements into ratios against the targets, a table, JSON and plots. Nothing here measures. */
@NullMarked
package dev.larch.bench.speed.report;

import org.jspecify.annotations.NullMarked;
