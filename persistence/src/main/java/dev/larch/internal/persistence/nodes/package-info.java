/**
 * Node stores: Chronicle maps that grow by themselves, and the heap where Chronicle cannot run.
 *
 * <p>Chronicle can hang or lose entries after a crash, so the maps are only a cache. They are trusted when a manifest,
 * written by a clean close, vouches for every byte of them.
 */
@NullMarked
package dev.larch.internal.persistence.nodes;

import org.jspecify.annotations.NullMarked;
