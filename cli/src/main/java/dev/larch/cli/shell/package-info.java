/**
 * The process around a command: its streams, its environment and its terminal. Commands get all of it from one value,
 * so that tests run them in process.
 */
@NullMarked
package dev.larch.cli.shell;

import org.jspecify.annotations.NullMarked;
