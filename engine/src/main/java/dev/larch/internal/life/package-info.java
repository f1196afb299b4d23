/**
 * What time and other memories do to a memory: decay, conflicts, repeats and task graphs. All of it is worked out
 * from the state when it is asked for, so none of it is stored, and none of it outlives a forgotten memory.
 */
@NullMarked
package dev.larch.internal.life;

import org.jspecify.annotations.NullMarked;
