/**
 * Scores leaves against a query. It reads a space through {@link dev.larch.internal.state.SpaceView} and knows nothing
 * of versions, summaries or budgets.
 */
@NullMarked
package dev.larch.internal.rank;

import org.jspecify.annotations.NullMarked;
