package dev.larch;

import java.util.List;
import java.util.Optional;

/** What a space has worked out about one memory, as of now. It changes as the space grows. */
public interface Note {
    /** Whether a memory still holds. */
    enum Status {
        /** It holds. */
        CURRENT,
        /** A later memory with its key, or a {@link Link#REPLACES} link, has retired it. */
        REPLACED,
        /** Its expiry has passed. */
        EXPIRED
    }

    /** The memory, with its history. */
    Memory memory();

    /** Whether it still holds. */
    Status status();

    /** The memory that has retired it, if its status is {@link Status#REPLACED}. */
    default Optional<Memory> replacedBy() {
        return Optional.empty();
    }

    /** The retired memories whose place it took, by a link or by its key: the latest twenty, oldest first. */
    default List<Memory> replaces() {
        return List.of();
    }

    /** The words that set it apart in this space, the most telling first. */
    List<String> keywords();

    /** The current memories nearest in meaning, nearest first. */
    List<Memory> related();

    /** The unsettled conflicts that it is part of. */
    List<Conflict> conflicts();

    /** The ids of the steps that it depends on, directly or not, which have changed since they were linked. */
    List<String> changedPrerequisites();

    /** How well use has consolidated it: 1 at first, and up to 1 more for each use. */
    double strength();
}
