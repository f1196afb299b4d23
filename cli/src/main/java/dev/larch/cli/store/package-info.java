/**
 * The options that name a store and its settings, and the one place where a command opens it.
 */
@NullMarked
package dev.larch.cli.store;

import org.jspecify.annotations.NullMarked;
