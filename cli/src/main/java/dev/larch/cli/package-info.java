/**
 * The entry point: finds the command, runs it, and turns a failure into one message and an exit status. The whole
 * module uses Larch through its public API alone, as any application would.
 */
@NullMarked
package dev.larch.cli;

import org.jspecify.annotations.NullMarked;
