/** Reads written times. One spelling can mean two days, so a file's dates are weighed together. */
@NullMarked
package dev.larch.importers.time;

import org.jspecify.annotations.NullMarked;
