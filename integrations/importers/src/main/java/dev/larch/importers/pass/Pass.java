package dev.larch.importers.pass;

import dev.larch.Memory;
import java.util.function.Consumer;

/**
 * One reading of all of an import's files.
 *
 * @param check refuses, with an IllegalArgumentException, a memory that could not be stored
 */
public record Pass(
        ImportOptions options,
        Findings findings,
        Tally tally,
        ContentIds ids,
        Columns columns,
        Consumer<Memory> check,
        Consumer<ReadMemory> target) {
    public Pass(ImportOptions options, Findings findings, Consumer<Memory> check, Consumer<ReadMemory> target) {
        this(options, findings, new Tally(), new ContentIds(), new Columns(options.columns()), check, target);
    }
}
