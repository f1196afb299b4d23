/** Fits the table of weights on the tuning parts of all data sets together, and reports how it carries over. */
@NullMarked
package dev.larch.bench.recall.fit;

import org.jspecify.annotations.NullMarked;
