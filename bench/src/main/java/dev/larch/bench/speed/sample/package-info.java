/**
 * What the speed benchmarks run on: lines of text with their vectors, real or generated. Lines are fetched by number,
 * so that a million generated ones take no memory away from what is measured.
 */
@NullMarked
package dev.larch.bench.speed.sample;

import org.jspecify.annotations.NullMarked;
