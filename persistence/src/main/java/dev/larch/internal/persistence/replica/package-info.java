/**
 * A store whose journals are in a database that other replicas share. The local files are a disposable cache.
 *
 * <p>Replicas never talk to each other and hold no leases. Each call first asks the database for the entries that it
 * lacks, and each append is conditional on the place that it was planned at, so a replica may stop at any moment and
 * nobody has to notice. The one thing that calls cannot do is purge a copy that nobody uses; a periodic sweep does.
 */
@NullMarked
package dev.larch.internal.persistence.replica;

import org.jspecify.annotations.NullMarked;
