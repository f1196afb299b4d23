/**
 * Implements the public API. Each call follows one line: check the input, call any model with no lock held, then
 * read or write the space's state under the store's lock.
 */
@NullMarked
package dev.larch.internal.space;

import org.jspecify.annotations.NullMarked;
