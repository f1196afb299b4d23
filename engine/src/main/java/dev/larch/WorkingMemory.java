package dev.larch;

import java.util.List;

/** The parts of a next prompt, which together fit a token budget. */
public interface WorkingMemory {
    /** With {@link Query.Builder#profile}, the standing and the pinned instructions, which a model should obey. */
    default String instructions() {
        return "";
    }

    /** The entries of the profile in {@link #instructions} and {@link #background}. */
    default List<Profile.Entry> profile() {
        return List.of();
    }

    /** The pinned memories that fit, oldest first. */
    List<Memory> pinned();

    /** A summary of the session's turns before {@link #turns}; empty if there are none. */
    String summary();

    /** What the query recalled, other than pinned memories and the latest turns. */
    List<Hit> recalled();

    /** The session's latest turns, word for word and oldest first, including those that are not searchable. */
    List<Memory> turns();

    /** Everything but the instructions and the turns, as text for a prompt whose turns are sent as messages. */
    String background();

    /** The instructions, the background and then the turns, as text for a prompt. */
    String context();

    /** The tokens in {@link #context}, plus an estimate for the payloads of turns that have no text. */
    int tokens();
}
