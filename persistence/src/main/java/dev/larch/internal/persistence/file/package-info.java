/**
 * Files as a store needs them: private to their owner, locked by the byte, and unharmed by an interrupt.
 *
 * <p>Every file is opened through NIO, since Windows lets nobody delete one that {@code java.io} has open. An interrupt
 * closes a {@code FileChannel}, so work on one is repeated; the streams of {@code Files} ignore interrupts.
 */
@NullMarked
package dev.larch.internal.persistence.file;

import org.jspecify.annotations.NullMarked;
