/**
 * Keeps a state machine per space durable, without knowing what the state means.
 *
 * <p>The journal is the truth and the node store is a cache of it. The engine supplies a {@link
 * dev.larch.internal.persistence.State}, whose one {@code apply} serves live writes, replay and a replica that catches
 * up, so those three cannot drift apart.
 *
 * <p>This package is all that the engine sees. Below it, each package uses only those after it: {@code replica},
 * {@code directory}, {@code space}, {@code nodes}, {@code journal}, {@code file}.
 */
@NullMarked
package dev.larch.internal.persistence;

import org.jspecify.annotations.NullMarked;
