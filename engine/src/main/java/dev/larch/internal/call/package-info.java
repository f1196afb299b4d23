/**
 * Calls to code that users plug in. Each runs on a thread of its own with no lock held, so that one that hangs costs
 * a time-out and nothing else, and its reply is checked before anything depends on it.
 */
@NullMarked
package dev.larch.internal.call;

import org.jspecify.annotations.NullMarked;
