/**
 * What the frameworks' vector stores have in common. Their contracts differ from a space's in the same few ways: plain
 * cosine, any number of results, no error for an unknown id, and metadata that keeps its Java types.
 */
@NullMarked
package dev.larch.internal.model.store;

import org.jspecify.annotations.NullMarked;
