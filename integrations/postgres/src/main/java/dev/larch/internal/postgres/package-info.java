/**
 * Keeps a store's journals in PostgreSQL. It has no API: {@code Larch.Builder.database} finds it on the class path.
 *
 * <p>One row per space says where its journal ends. A reader compares that with its own place and gets what it lacks
 * in the same statement. A writer locks the row, and goes on only if the journal still ends where it planned.
 *
 * <p>Nothing outlasts a transaction: no session setting, session lock or {@code LISTEN}. So any connection of any pool
 * serves any call, and a replica that dies leaves nothing to clean up.
 *
 * <p>The driver's exceptions are neither quoted nor chained, since they can hold a URL's password or a row's text.
 */
@NullMarked
package dev.larch.internal.postgres;

import org.jspecify.annotations.NullMarked;
