/**
 * The limits on input, checked where a value is built, so that nothing past them gets as far as a model or a file.
 */
@NullMarked
package dev.larch.internal.limit;

import org.jspecify.annotations.NullMarked;
