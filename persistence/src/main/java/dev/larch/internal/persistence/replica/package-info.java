/** A store whose journals are in a database that other replicas share. The local files are a disposable cache. */
@NullMarked
package dev.larch.internal.persistence.replica;

import org.jspecify.annotations.NullMarked;
