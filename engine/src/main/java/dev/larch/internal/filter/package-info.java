/**
 * A filter's conditions in a form that an index can answer. They pass through the public API as plain predicates, so
 * that the API has no query language to keep.
 */
@NullMarked
package dev.larch.internal.filter;

import org.jspecify.annotations.NullMarked;
