/**
 * What readers share during one pass over an import's files: its options, the names of fields, the ids, the counts, and
 * the {@link MemoryCollector} that each of them fills. It knows no reader.
 */
@NullMarked
package dev.larch.importers.pass;

import org.jspecify.annotations.NullMarked;
