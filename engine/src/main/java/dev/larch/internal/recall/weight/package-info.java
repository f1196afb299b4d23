/**
 * The one table of numbers that ranking is tuned by. It stands apart since sources, scorers and packing all read it.
 */
@NullMarked
package dev.larch.internal.recall.weight;

import org.jspecify.annotations.NullMarked;
