/**
 * Reads text as memories: {@link Format} recognizes it, and a reader for that format fills a {@link MemoryCollector}.
 * Input is read twice, first to check it and to learn how its dates are ordered, so that a bad file stores nothing.
 */
@NullMarked
package dev.larch.importers.input;

import org.jspecify.annotations.NullMarked;
