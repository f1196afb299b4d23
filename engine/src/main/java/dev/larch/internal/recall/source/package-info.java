/**
 * Gathers the leaves that are worth scoring, each source within a bound that does not grow with the space. It also
 * measures leaves against the question, since a search has to do that to find them.
 */
@NullMarked
package dev.larch.internal.recall.source;

import org.jspecify.annotations.NullMarked;
