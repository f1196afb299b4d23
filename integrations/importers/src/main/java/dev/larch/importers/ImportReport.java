package dev.larch.importers;

import dev.larch.importers.input.Tally;
import java.util.List;

/** What an import read, what it passed over and what it assumed. */
public final class ImportReport {
    private final Tally tally;

    ImportReport(Tally tally) {
        this.tally = tally;
    }

    /** The number of memories that were read. */
    public long memories() {
        return tally.memories();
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
