package dev.larch.internal.rank;

import dev.larch.internal.text.TermIndex;
import dev.larch.internal.tree.time.TimeTree;
import dev.larch.internal.tree.topic.TopicTree;

/** What ranking may read of a space. Every leaf is in both trees and in the term index. */
public interface Corpus {
    TopicTree topics();

    /** The time tree, whose times are microseconds since the epoch. */
    TimeTree timeline();

    TermIndex terms();

    /** One more than the highest leaf id so far. */
    int leafLimit();

    /** The first leaf of a leaf's memory. A long memory's leaves have consecutive ids. */
    int slot(int leaf);

    /** The number of leaves of a leaf's memory. */
    int leafCount(int leaf);

    /** When a leaf's memory was said, in microseconds since the epoch. */
    long time(int leaf);

    /** A leaf's speaker, or the empty string. Equal speakers are the same object. */
    String speaker(int leaf);

    /** Whether a leaf belongs to a turn of a dialogue, and not to a fact that stands alone. */
    boolean isTurn(int leaf);

    /** A leaf's piece of its memory's text, read from the node store. */
    String text(int leaf);
}
