package dev.larch.internal.persistence;

import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What the files of a damaged space still hold. Nothing vouches that its two parts are whole, or of the same moment. */
public interface Remains {
    /** Emits the journal's intact entries, the same ones each time, and calls {@code gap} wherever some may be lost. */
    void entries(Consumer<JournalEntry> entries, Runnable gap);

    /** The keys that the maps hold, ascending. */
    LongStream keys();

    /** Returns a value from the maps, or null if any part of it is missing. */
    byte @Nullable [] get(long key);
}
