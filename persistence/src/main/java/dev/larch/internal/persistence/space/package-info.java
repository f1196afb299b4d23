/**
 * Keeps each open space's state in step with its journal, on any volume.
 *
 * <p>Whenever the two may differ the state is dropped and loaded again, so no failure needs an undo of its own.
 */
@NullMarked
package dev.larch.internal.persistence.space;

import org.jspecify.annotations.NullMarked;
