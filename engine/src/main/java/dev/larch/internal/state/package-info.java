/**
 * What a space's journal adds up to. Text, vectors and summaries are in the node store; the heap holds only what a
 * search must touch. Everything here changes in {@link dev.larch.internal.state.SpaceState#apply} alone, with no
 * reader present, except the built-in summaries, which are derived. <p>Each version of a memory takes a run of leaf
 * ids, at least one, and is known by the first: its slot. A retired version keeps its leaves and is only masked,
 * which makes a recall as of an earlier time one more filter.
 */
@NullMarked
package dev.larch.internal.state;

import org.jspecify.annotations.NullMarked;
