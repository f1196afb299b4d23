package dev.larch;

import java.nio.file.Path;
import java.util.OptionalInt;

/** What {@link Larch#repair} did to a damaged space. */
public interface Repair {
    /** How many memories the space has now. */
    int kept();

    /** How many fewer that is than it had; empty if no record of that was left. */
    OptionalInt lost();

    /**
     * The copy of the damaged journal, or of a map if the journal was missing. It lies outside the store, beside copies
     * of the space's other files, and {@code forget} does not reach them.
     */
    Path original();
}
