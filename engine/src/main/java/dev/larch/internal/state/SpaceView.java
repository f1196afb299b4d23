package dev.larch.internal.state;

import dev.larch.Memory;
import dev.larch.Tree;
import dev.larch.internal.entry.Change.Created;
import dev.larch.internal.text.ReadOnlyPhraseIndex;
import dev.larch.internal.text.ReadOnlyTermIndex;
import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import dev.larch.internal.tree.topic.ReadOnlyTopicTree;
import java.util.List;
import java.util.NoSuchElementException;

/**
 * A space as recalls, listings and the planners of writes see it: nothing here can change a memory, a tree or a term.
 * Every leaf is in both trees and in the term index.
 */
public interface SpaceView {
    ReadOnlyTopicTree topics();

    /** The time tree, whose times are microseconds since the epoch. */
    ReadOnlyTimeTree timeline();

    ReadOnlyTermIndex terms();

    ReadOnlyPhraseIndex phrases();

    /** One more than the highest leaf id so far. */
    int leafLimit();

    /** The first leaf of a leaf's memory. A long memory's leaves have consecutive ids. */
    int slot(int leaf);

    /** The number of leaves of a leaf's memory. */
    int leafCount(int leaf);

    /**
     * How long a leaf's memory is, in terms, counted until it is clear that it runs to pages. That is not its number of
     * leaves, which says how finely it was cut to be embedded.
     */
    default int length(int leaf) {
        int terms = 0;
        for (int piece = slot(leaf), end = piece + leafCount(leaf); piece < end && terms < 256; piece++) {
            terms += terms().length(piece);
        }
        return terms;
    }

    /** When a leaf's memory was said, in microseconds since the epoch. */
    long time(int leaf);

    /** A leaf's speaker, or the empty string. Equal speakers are the same object. */
    String speaker(int leaf);

    /** Whether a leaf belongs to a turn of a dialogue, and not to a fact that stands alone. */
    boolean isTurn(int leaf);

    /** A leaf's piece of its memory's text, read from the node store. */
    String text(int leaf);

    /** One line for each broken invariant. */
    List<String> check();

    /** Whether the journal has any entry. If a repair has dropped the first, the default settings hold. */
    boolean created();

    Created settings();

    Catalog catalog();

    Annotations annotations();

    Retirement retirement();

    StatementIndex statements();

    ConflictIndex conflictIndex();

    FieldIndex fields();

    ProfileState profile();

    Records records();

    Summaries summaries(Tree tree);

    Hierarchy tree(Tree tree);

    /** The time tree's node for a named session, or {@link Hierarchy#NONE}. */
    int session(String name);

    boolean has(String id);

    /** A memory's latest version. */
    Version require(String id);

    /** A version with its memory's links and feedback. */
    Memory memory(Version version);

    /** A memory's latest version with its links, feedback and history. */
    Memory withHistory(Version latest);

    static NoSuchElementException unknown(String id) {
        return new NoSuchElementException("This space has no memory with the id \"" + id + "\".");
    }
}
