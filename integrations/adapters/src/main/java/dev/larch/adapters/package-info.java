/**
 * What the integrations share, in terms that no framework owns: a chat's history, a space as a vector store, and the
 * checks on someone else's model. An integration only converts its messages to and from {@link
 * dev.larch.adapters.Turn}s, so both frameworks get the same window, fencing and tool rules.
 *
 * <p>It uses Larch's public API alone, and keeps nothing on the heap, so any replica can carry a chat on. Of its types,
 * only {@link dev.larch.adapters.EmbeddingOptions} is for applications; the others promise nothing.
 */
@NullMarked
package dev.larch.adapters;

import org.jspecify.annotations.NullMarked;
