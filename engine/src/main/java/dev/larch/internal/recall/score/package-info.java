/**
 * Ranks what the sources gathered. A scorer measures one thing and names the weight that it counts by, so scores are
 * linear in the weights, which can then be fitted, and the shares of a score add up to it.
 */
@NullMarked
package dev.larch.internal.recall.score;

import org.jspecify.annotations.NullMarked;
