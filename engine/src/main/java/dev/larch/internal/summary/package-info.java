/**
 * Summaries of inner nodes. The built-in kind quotes whole sentences and costs a bounded amount of work, so it can be
 * made on the spot whenever no stored one may be served. That is why a summary never has to cover what was forgotten,
 * retired or filtered out.
 */
@NullMarked
package dev.larch.internal.summary;

import org.jspecify.annotations.NullMarked;
