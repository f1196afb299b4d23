/**
 * Answers a query, in the order that {@link dev.larch.internal.recall.Recaller} shows: embed, search and copy under
 * the read lock, then rerank and pack without it. Nothing that is returned refers to the state.
 */
@NullMarked
package dev.larch.internal.recall;

import org.jspecify.annotations.NullMarked;
