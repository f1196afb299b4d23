/**
 * HAT's tree. Inside each session a B+-tree holds the turns, and splits where the subject changes. Above the sessions
 * stand the days, weeks, months and years in which they start.
 *
 * <p>HAT puts node i under node i/M, so one late or removed memory would shift everything after it. Local splits keep a
 * change to one path.
 */
@NullMarked
package dev.larch.internal.tree.time;

import org.jspecify.annotations.NullMarked;
