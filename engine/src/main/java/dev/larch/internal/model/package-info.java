/**
 * Calls to the models that users plug in. Each runs on a thread of its own with no lock held, so that one that hangs
 * costs a time-out and nothing else, and its reply is checked before anything depends on it.
 *
 * <p>The prompts are written here once, against {@link dev.larch.LanguageModel}, so that every framework and endpoint
 * gets the same ones. Instructions go in the system text and never hold a memory; memories go in the user text, inside
 * a {@link dev.larch.internal.model.Fence}. Nothing here retries: it throws, and the engine tries again later.
 */
@NullMarked
package dev.larch.internal.model;

import org.jspecify.annotations.NullMarked;
