/**
 * The command {@code bench/run recall}: it reads data sets, runs studies of methods on them, and writes one report.
 *
 * <p>Nothing in it reads a clock and every random choice follows the seed, so a run can be repeated to the digit.
 */
@NullMarked
package dev.larch.bench.recall;

import org.jspecify.annotations.NullMarked;
