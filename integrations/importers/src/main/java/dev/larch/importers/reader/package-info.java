/**
 * A reader for each format, behind {@link FormatDispatcher}. A reader turns text into memories, and knows neither where
 * the text came from nor where they go.
 */
@NullMarked
package dev.larch.importers.reader;

import org.jspecify.annotations.NullMarked;
