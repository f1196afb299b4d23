/**
 * Fits the engine's sentence classifier, and measures the profile on invented lives. The sentences and the lives are
 * model-written, and kept apart, so that the lives show what carries over.
 */
@NullMarked
package dev.larch.bench.profile;

import org.jspecify.annotations.NullMarked;
