/**
 * A store in a directory: which files it has, and who may write to them.
 *
 * <p>Each space has a directory and a writer's lock of its own, so that it is recovered, purged and erased alone.
 */
@NullMarked
package dev.larch.internal.persistence.directory;

import org.jspecify.annotations.NullMarked;
