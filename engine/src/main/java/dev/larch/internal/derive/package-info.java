/**
 * All that is worked out in the background. What is due is read from the state, so a restart loses no work. Built-in
 * work and model calls have a scheduler each, so that a model that hangs holds up nothing else.
 */
@NullMarked
package dev.larch.internal.derive;

import org.jspecify.annotations.NullMarked;
