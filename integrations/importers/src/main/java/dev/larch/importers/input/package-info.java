/**
 * Reads people's files as memories, in layers that each undo one thing: {@link Sources} opens folders and archives,
 * {@link Decoder} turns bytes into text, {@link Format} recognizes it, and a reader for that format fills a {@link
 * Sink}. Everything streams. Input is read twice, first to check it and to learn how its dates are ordered, so that a
 * bad file stores nothing.
 */
@NullMarked
package dev.larch.importers.input;

import org.jspecify.annotations.NullMarked;
