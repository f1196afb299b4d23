package dev.larch.importers.input;

import dev.larch.Memory;

/**
 * A memory on its way from a file to a store.
 *
 * @param space its conversation's own space, or the empty string
 * @param otherId another id that a store may know it by, as {@link StoredIds} decides; its own if there is none, and
 *     empty if the file gave the id and any change to the memory makes a new version
 */
public record ReadMemory(String space, Memory memory, String otherId) {}
