/** Turns folders, archives and bytes into text, as a stream and within limits, so that no reader has to. */
@NullMarked
package dev.larch.importers.file;

import org.jspecify.annotations.NullMarked;
