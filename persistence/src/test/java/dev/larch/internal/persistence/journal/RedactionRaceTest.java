package dev.larch.internal.persistence.journal;

import static dev.larch.internal.persistence.journal.JournalContract.append;
import static dev.larch.internal.persistence.journal.JournalContract.blanking;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.journal.FaultyDisk.Call;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A snapshot in another process is in the middle of its replay when the writer redacts. */
class RedactionRaceTest {
    private static final int ENTRIES = 40;

    @TempDir
    Path directory;

    /** The writer may also stop for good halfway through a frame, after so many writes. */
    @ParameterizedTest
    @ValueSource(ints = {4, 20, Integer.MAX_VALUE})
    void itSeesOldEntriesThenOnlyEditedOnesAndThenTheMark(int writes) {
        FaultyDisk disk = new FaultyDisk();
        try (Journal writer = new FileJournal(disk, directory, "ada", true)) {
            String[] bodies =
                    Collections.nCopies(ENTRIES, "secret".repeat(1500)).toArray(String[]::new);
            JournalPosition end = append(writer, JournalPosition.NONE, bodies);
            AtomicInteger left = new AtomicInteger(writes);
            disk.fault = call -> {
                if (call == Call.WRITE && left.decrementAndGet() < 0) {
                    throw new IOException("killed");
                }
            };
            StringBuilder seen = new StringBuilder();
            Journal.Replay replay = new Journal.Replay() {
                @Override
                public void restart() {
                    throw new AssertionError("A redaction is no reason to start again");
                }

                @Override
                public void accept(JournalEntry entry) {
                    seen.append(new String(entry.body(), ISO_8859_1).charAt(0));
                    if (seen.length() == 1) {
                        long[] all = LongStream.rangeClosed(1, ENTRIES).toArray();
                        Throwable killed =
                                catchThrowable(() -> writer.redact(end, JournalPosition.freshPurgeId(), blanking(all)));
                        assertThat(killed == null).isEqualTo(writes > ENTRIES);
                    }
                }
            };
            JournalPosition reached =
                    new FileJournal(new Disk(), directory, "ada", false).readAfter(JournalPosition.NONE, replay);

            assertThat(seen).matches("s+-+m").hasSize(ENTRIES + 1);
            assertThat(reached.sequence()).isEqualTo(ENTRIES + 1);
        }
    }
}
