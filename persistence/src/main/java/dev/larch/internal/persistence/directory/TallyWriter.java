package dev.larch.internal.persistence.directory;

import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.Disk;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps a space's {@link JournalTally} for its writer. Writers finish in any order, so a late one must not take it back. */
final class TallyWriter {
    private final Path directory;
    private final String space;
    private final Disk disk;
    private JournalPosition written;
    private volatile int generation;

    TallyWriter(Path directory, String space, Disk disk) {
        this.directory = directory;
        this.space = space;
        this.disk = disk;
        this.written = JournalTally.read(directory).map(JournalTally::position).orElse(JournalPosition.NONE);
    }

    /** See {@link dev.larch.internal.persistence.space.Lease#tally}. */
    Runnable step(JournalPosition position, int size) {
        int planned = generation;
        return () -> write(planned, new JournalTally(position, size, space));
    }

    private synchronized void write(int planned, JournalTally tally) {
        JournalPosition next = tally.position();
        if (planned == generation && !next.equals(JournalPosition.NONE) && !written.reaches(next)) {
            try {
                tally.write(directory);
                written = next;
            } catch (IOException e) {
                // The write is durable all the same, and a tally may lag.
            }
        }
    }

    /** Voids the steps that are still to be run. */
    synchronized void stop() {
        generation = generation + 1;
    }

    /** Forcing the directory also keeps a power cut from bringing back a manifest or maps that were deleted. */
    synchronized void withdraw() {
        stop();
        try {
            Files.deleteIfExists(directory.resolve(JournalTally.FILE));
            written = JournalPosition.NONE;
            disk.syncDirectory(directory);
        } catch (IOException e) {
            throw PrivateFiles.failure("write to", directory, e);
        }
    }
}
