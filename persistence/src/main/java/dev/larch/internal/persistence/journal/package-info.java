/**
 * The journal: a space's entries in order, and the only thing that has to survive.
 *
 * <p>A file is appended to or replaced whole; only a redaction overwrites frames, each with one of its own length. Its
 * header says how much of it was forced, which is what tells a
 * torn tail, which is dropped, from damage, which is reported.
 */
@NullMarked
package dev.larch.internal.persistence.journal;

import org.jspecify.annotations.NullMarked;
