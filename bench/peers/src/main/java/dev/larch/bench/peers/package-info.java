/**
 * Other people's indexes, set up as their documentation advises. They live in a module of their own because Lucene 10
 * needs a newer JDK than Larch does, and cannot share a class path with the Lucene 9 that the engine uses.
 */
@NullMarked
package dev.larch.bench.peers;

import org.jspecify.annotations.NullMarked;
