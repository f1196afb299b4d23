/** Reads exports, tables and notes as memories; start at {@link Importer}. The packages below promise nothing. */
@NullMarked
package dev.larch.importers;

import org.jspecify.annotations.NullMarked;
