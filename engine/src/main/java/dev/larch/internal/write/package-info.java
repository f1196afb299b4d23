/**
 * Decides what a write changes. A draft only reads the state and lists changes, so a refused batch leaves nothing
 * behind, and the same draft can be made again when another replica wrote first.
 */
@NullMarked
package dev.larch.internal.write;

import org.jspecify.annotations.NullMarked;
