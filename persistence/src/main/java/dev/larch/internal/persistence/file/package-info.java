/**
 * Files as a store needs them: private to their owner, locked by the byte, and unharmed by an interrupt.
 *
 * <p>An interrupt closes a {@code FileChannel} for all its users, so streams and {@code RandomAccessFile} do the work.
 */
@NullMarked
package dev.larch.internal.persistence.file;

import org.jspecify.annotations.NullMarked;
