/**
 * The JMH suites. Each holds its size steady and draws on a {@link dev.larch.bench.speed.sample.Sample}, which the
 * {@code texts} parameter names, so every result line says whether it is synthetic.
 */
@NullMarked
package dev.larch.bench.speed.jmh;

import org.jspecify.annotations.NullMarked;
