/**
 * Copies the best candidates out of the state, chooses what fits the budget, and renders it for a prompt. All but
 * the copying runs without the lock.
 */
@NullMarked
package dev.larch.internal.recall.pack;

import org.jspecify.annotations.NullMarked;
