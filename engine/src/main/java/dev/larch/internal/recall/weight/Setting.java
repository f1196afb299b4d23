package dev.larch.internal.recall.weight;

/**
 * The columns of the table of weights. What marks an answer differs between a chat of one-liners, a meeting and a talk
 * with an assistant, so each column corrects the first, as far as a question and its best matches are of its kind.
 */
public enum Setting {
    ANY,
    /** Long sessions with several voices, where a subject runs on for dozens of turns. */
    MEETING,
    /** Turns, or the replies to them, of several paragraphs. */
    LONG_REPLIES,
    /** Memories that stand alone. */
    FACTS,
    /** The question wants all of a kind. */
    LIST,
    /** The question wants an overview. */
    OVERVIEW
}
