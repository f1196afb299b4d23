/**
 * The topic tree: MemTree's insert by cosine thresholds, kept balanced, with links between near leaves.
 *
 * <p>The tree takes a query to the right region in O(log N) comparisons and the links finish the search there, which
 * the tree alone cannot do in logarithmic time. In a large tree both go by sketches of one bit for each dimension, and
 * only the leaves that may be nearest have their byte codes compared; full vectors are fetched only for exact scores.
 *
 * <p>{@code Shape} holds the nodes, and {@code LeafTable} the leaves. {@code Placement} decides where a leaf goes, {@code Regroup} and {@code Balance}
 * rearrange nodes, and {@code Links} keeps the graph. A {@code Walk} reads them all, on behalf of a {@link
 * dev.larch.internal.tree.topic.Probe} or of an insert.
 */
@NullMarked
package dev.larch.internal.tree.topic;

import org.jspecify.annotations.NullMarked;
