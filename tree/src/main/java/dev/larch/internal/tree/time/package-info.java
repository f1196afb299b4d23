/**
 * HAT's tree, as two tiers of B+-trees: one over sessions by their start, and one inside each session over its turns.
 *
 * <p>HAT puts node i under node i/M, so one late or removed memory would shift everything after it. Local splits keep a
 * change to one path, and appending in order still gives HAT's shape.
 */
@NullMarked
package dev.larch.internal.tree.time;

import org.jspecify.annotations.NullMarked;
