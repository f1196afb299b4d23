package dev.larch.internal.persistence;

import java.nio.file.Path;
import java.util.OptionalInt;

/**
 * What a repair did, counted as {@link State#size} counts.
 *
 * @param original the copy of the damaged journal, or of another of the space's files if the journal was missing
 * @param lost empty if no file recorded how much the space held
 */
public record Repaired(Path original, int kept, OptionalInt lost) {}
