/**
 * Reads a query once, into a {@link dev.larch.internal.recall.question.Question}. It knows no space, so it runs
 * before the lock is taken, and a query that is slow to read keeps no writer waiting.
 */
@NullMarked
package dev.larch.internal.recall.question;

import org.jspecify.annotations.NullMarked;
