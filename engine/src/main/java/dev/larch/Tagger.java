package dev.larch;

import java.util.List;

/** Enriches a new memory's note with tags. It is called in the background. */
@FunctionalInterface
public interface Tagger {
    /** Returns a few short tags for a memory, or none. */
    List<String> tags(Memory memory);
}
