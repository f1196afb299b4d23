/** Puts what was read into a space, under the ids that it may have there already, or counts what that would change. */
@NullMarked
package dev.larch.importers.store;

import org.jspecify.annotations.NullMarked;
