package dev.larch.internal.persistence.journal;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class FileJournalContractTest extends JournalContract {
    @TempDir
    Path directory;

    @Override
    protected Journal open(boolean writable) {
        return new FileJournal(new Disk(), directory, "ada", writable);
    }
}
