package dev.larch.internal.recall;

import dev.larch.Hit;
import dev.larch.Memory;
import dev.larch.Profile;
import dev.larch.WorkingMemory;
import java.util.List;

/** A finished working memory. */
record AssembledMemory(
        String instructions,
        List<Profile.Entry> profile,
        List<Memory> pinned,
        String summary,
        List<Hit> recalled,
        List<Memory> turns,
        String background,
        String context,
        int tokens)
        implements WorkingMemory {
    @Override
    public String toString() {
        return "WorkingMemory[" + turns.size() + " turns, " + tokens + " tokens]";
    }
}
