/**
 * Measures a store in PostgreSQL beside an embedded one. The two take turns within one run, so that the machine's
 * moods hit both alike, and round trips are counted at the socket and not inferred from times.
 */
@NullMarked
package dev.larch.bench.replicas;

import org.jspecify.annotations.NullMarked;
