/**
 * The commands, one to a file. Each turns its options into calls of the public API and prints the result, and its
 * annotation is its documentation. One that only reads opens a snapshot, so it works beside a writer.
 */
@NullMarked
package dev.larch.cli.command;

import org.jspecify.annotations.NullMarked;
