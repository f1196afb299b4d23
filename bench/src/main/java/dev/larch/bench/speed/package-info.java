/**
 * {@code bench/run speed}. This JVM prepares the data and reports; whatever is timed runs in a JVM of its own, one at a
 * time, so that no contender inherits another's heap or compiled code.
 */
@NullMarked
package dev.larch.bench.speed;

import org.jspecify.annotations.NullMarked;
