/**
 * What the benchmarks run on: readers that turn each public data set into one common shape, and a cache of embeddings.
 *
 * <p>No public data is bundled, so every reader takes a path and checks what it finds there. The protocol of a data
 * set (what is a memory, what counts as evidence) lives in its reader and nowhere else, so no method can know it.
 */
@NullMarked
package dev.larch.bench.data;

import org.jspecify.annotations.NullMarked;
