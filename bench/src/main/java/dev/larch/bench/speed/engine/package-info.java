/**
 * Measures the whole engine through its public API. Memories and queries bring their own vectors, except where the
 * embedder is the thing that Larch is compared with.
 */
@NullMarked
package dev.larch.bench.speed.engine;

import org.jspecify.annotations.NullMarked;
