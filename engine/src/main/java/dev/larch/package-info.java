/**
 * Larch's public API. Start at {@link dev.larch.Larch}.
 *
 * <p>What goes in ({@link dev.larch.Memory}, {@link dev.larch.Query}, {@link dev.larch.Filter}) is built by a builder,
 * and what comes out is an interface that only Larch implements, so both can gain fields without breaking a caller.
 * Users implement the extension points: {@link dev.larch.Embedder}, {@link dev.larch.Summarizer}, {@link
 * dev.larch.Reranker}, {@link dev.larch.Judge}, {@link dev.larch.Tagger} and {@link dev.larch.Walker}. Enums may gain
 * constants.
 *
 * <p>Bad arguments throw {@link java.lang.IllegalArgumentException}, an unknown id throws {@link
 * java.util.NoSuchElementException}, and every other failure is a {@link dev.larch.LarchException}. A call that throws
 * one of the first two has changed nothing. Absent text is the empty string, never null.
 */
@NullMarked
package dev.larch;

import org.jspecify.annotations.NullMarked;
