package dev.larch.internal.recall.source;

import dev.larch.internal.tree.topic.Found;
import it.unimi.dsi.fastutil.ints.IntList;

/** One way to find leaves that are worth scoring. */
public interface Source {
    /** Gathers leaves, which may be known already or fail the filter. {@code best} has those scored so far, best first. */
    IntList gather(Found best);
}
