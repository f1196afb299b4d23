/** Small programs to copy. Each stands alone and uses the public API only; {@code examples/run NAME} runs one. */
@NullMarked
package dev.larch.examples;

import org.jspecify.annotations.NullMarked;
