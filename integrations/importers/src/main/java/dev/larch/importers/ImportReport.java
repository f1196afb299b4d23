package dev.larch.importers;

import dev.larch.importers.pass.Tally;
import java.util.List;

/** What an import read, what it passed over and what it assumed. */
public final class ImportReport {
    private final Tally tally;
    private final long stored;
    private final long replaced;

    ImportReport(Tally tally, long stored, long replaced) {
        this.stored = stored;
        this.replaced = replaced;
        this.tally = tally;
    }

    /** The number of memories that were read. */
    public long read() {
        return tally.memories();
    }

    /** The number that were new or changed, and so were stored. It is 0 if they were only read. */
    public long stored() {
        return stored;
    }

    /** The number of those that became a new version of a memory with the same id. */
    public long replaced() {
        return replaced;
    }

    /** The formats that they came in, as a sentence would name them. */
    public List<String> formats() {
        return tally.formats();
    }

    /** One sentence for each reason to skip, and for each assumption. They may quote the file. */
    public List<String> remarks() {
        return tally.remarks();
    }
}
