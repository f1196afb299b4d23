package dev.larch;

import java.util.List;
import java.util.Optional;

/** A part of a listing, from {@link MemorySpace#list(Filter, String, int)}. */
public interface Page {
    /** In time order, ties in arrival order. */
    List<Memory> memories();

    /** The cursor of the next page; empty on the last. It holds after a restart, and on another replica. */
    Optional<String> next();
}
