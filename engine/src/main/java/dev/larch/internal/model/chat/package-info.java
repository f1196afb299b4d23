/**
 * A chat's history on top of a space, in terms that no framework owns. An integration only converts its messages to and
 * from {@link dev.larch.internal.model.chat.Turn}s, so both frameworks get the same window, fencing and tool rules.
 *
 * <p>It uses the public API alone and keeps nothing on the heap, so any process or replica can carry a chat on.
 */
@NullMarked
package dev.larch.internal.model.chat;

import org.jspecify.annotations.NullMarked;
