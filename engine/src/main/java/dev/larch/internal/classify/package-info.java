/**
 * What a sentence does and is about, without a language model. Two linear models vote: one reads the wording, and one
 * the vector that the memory has anyway. Both are fitted ahead of time by {@code bench/run classifier}, so classifying
 * calls no embedder, takes microseconds, and gives a replay and a replica the same result.
 */
@NullMarked
package dev.larch.internal.classify;

import org.jspecify.annotations.NullMarked;
