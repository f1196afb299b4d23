/**
 * Measures a vector index, Larch's or a peer's, in a JVM of its own. One harness serves them all, so they get the same
 * vectors, queries, warm-up and arithmetic. Only {@code LarchIndex} needs Larch on the class path.
 */
@NullMarked
package dev.larch.bench.speed.index;

import org.jspecify.annotations.NullMarked;
