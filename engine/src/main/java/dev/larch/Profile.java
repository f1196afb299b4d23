package dev.larch;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a space knows of its user, as a live view. It is derived from the memories and never takes the place of one:
 * forgetting a source erases its entry, and a changed fact replaces its entry.
 *
 * <pre>{@code
 * for (Profile.Entry entry : space.profile().entries()) {
 *     System.out.println(entry.kind() + ": " + entry.text());
 * }
 * String prompt = space.recall(Query.builder("Suggest dinner.").profile(true).budget(300).build()).context();
 * }</pre>
 *
 * <p>A method that takes an entry's id throws {@link java.util.NoSuchElementException} if there is no such entry.
 */
public interface Profile {
    /** What an entry tells. */
    enum Kind {
        /** How the user wants to be answered. It comes from the user's own turns alone, and is in their words. */
        INSTRUCTION,
        /** Who the user is: name, work, home, habits. */
        IDENTITY,
        /** What the user cannot have or do. */
        CONSTRAINT,
        /** A person, animal or thing in the user's life. */
        RELATION,
        /** What the user likes or avoids. */
        PREFERENCE
    }

    /** One thing that is known. */
    interface Entry {
        /** Names the entry for as long as its text stays, in any copy of the space. */
        String id();

        /** The user's own sentence, their correction, or a {@link Profiler}'s fact. */
        String text();

        /** What it tells. */
        Kind kind();

        /** Who said it. */
        String speaker();

        /** What it is the current value of, such as {@code job} and {@code home}. */
        List<String> keys();

        /** What it also speaks of, and a later entry has replaced. An entry with nothing else to say is gone. */
        List<String> outdatedKeys();

        /** The ids of the memories that it comes from, oldest first. */
        List<String> sources();

        /** When it was last said. */
        Instant time();

        /** When it stops holding, if that is known. */
        Optional<Instant> expires();

        /** Whether it is in every prompt, and safe from replacement. */
        boolean pinned();
    }

    /** The entries that hold now, by kind and then oldest first. Their number is bounded, however large the space. */
    List<Entry> entries();

    /** The entries that were dismissed or corrected, in the same order. {@link #reset} brings one back. */
    List<Entry> dismissed();

    /**
     * The standing instructions as text for a system message; empty if there are none. They are those of a recall with
     * this budget of tokens: if not all fit, the newest stay. It calls no embedder.
     */
    String instructions(int budget);

    /** Puts an entry into every prompt. An order that no user is known to have given becomes an instruction by this. */
    void pin(String id);

    /** Takes an entry out of the profile. Its sources stay. */
    void dismiss(String id);

    /** Takes back a pin or a dismissal. */
    void reset(String id);

    /** Replaces an entry by this text, which is stored as a memory of its own, and returns the new entry. */
    Entry correct(String id, String text);

    /** The zone in which this space's days are read and shown, unless a query names one. Without it, the clock's. */
    Optional<ZoneId> zone();

    /** Sets the space's zone, or with null removes it. */
    void zone(@Nullable ZoneId zone);

    /** The speaker that was named as the user, beside {@code user}; otherwise empty. */
    String user();

    /** Names the speaker who is the user, in a space whose turns carry names. The empty string takes that back. */
    void user(String speaker);
}
