package dev.larch.importers.pass;

import dev.larch.Memory;

/**
 * A memory on its way from a file to a store.
 *
 * @param space its conversation's own space, or the empty string
 * @param otherId another id that a store may know it by, which is decided when it is stored; its own if there is none, and
 *     empty if the file gave the id and any change to the memory makes a new version
 */
public record ReadMemory(String space, Memory memory, String otherId) {
    /** The metadata that holds a note's name. */
    public static final String NOTE_NAME = "note";
}
