/**
 * Work that no write waits for. What is due is read from the state, so a restart loses no summary. Built-in summaries
 * and model calls have a lane each, so that a model that hangs holds up nothing else.
 */
@NullMarked
package dev.larch.internal.background;

import org.jspecify.annotations.NullMarked;
