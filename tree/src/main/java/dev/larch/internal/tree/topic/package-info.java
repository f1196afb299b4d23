/**
 * The topic tree: MemTree's insert by cosine thresholds, kept balanced, with links between near leaves.
 *
 * <p>The tree takes a query to the right region in O(log N) comparisons and the links finish the search there, which
 * the tree alone cannot do in logarithmic time. Both compare byte codes on the heap; full vectors are fetched only for
 * exact scores.
 *
 * <p>{@code Shape} holds the nodes. {@code Placement} decides where a leaf goes, {@code Regroup} and {@code Balance}
 * rearrange nodes, and {@code Links} keeps the graph. {@code SearchState} reads them all, on behalf of a {@link
 * dev.larch.internal.tree.topic.Probe} or of an insert.
 */
@NullMarked
package dev.larch.internal.tree.topic;

import org.jspecify.annotations.NullMarked;
