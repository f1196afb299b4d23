/**
 * Words, sentences and the term index.
 *
 * <p>Lucene's analyzers split and stem the words. The postings are Larch's own, because a forgotten memory must leave
 * them at once, where a Lucene segment keeps a deleted document until its next merge.
 */
@NullMarked
package dev.larch.internal.text;

import org.jspecify.annotations.NullMarked;
