/**
 * The journal's entries and their bytes, which are part of the stored format. Everything that could differ between
 * runs, such as a time, an id or a vector, is fixed before an entry is made.
 */
@NullMarked
package dev.larch.internal.entry;

import org.jspecify.annotations.NullMarked;
