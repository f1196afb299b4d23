package dev.larch.internal.persistence.directory;

import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.Disk;
import dev.larch.internal.persistence.journal.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps a space's {@link Tally} for its writer. Writers finish in any order, so a late one must not take it back. */
final class TallyWriter {
    private final Path directory;
    private final String space;
    private final Disk disk;
    private Position written;
    private volatile int generation;

    TallyWriter(Path directory, String space, Disk disk) {
        this.directory = directory;
        this.space = space;
        this.disk = disk;
        this.written = Tally.read(directory).map(Tally::position).orElse(Position.NONE);
    }

    /** See {@link dev.larch.internal.persistence.space.Lease#tally}. */
    Runnable step(Position position, int size) {
        int planned = generation;
        return () -> write(planned, new Tally(position, size, space));
    }

    private synchronized void write(int planned, Tally tally) {
        Position next = tally.position();
        if (planned == generation && !next.equals(Position.NONE) && !written.reaches(next)) {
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
            Files.deleteIfExists(directory.resolve(Tally.FILE));
            written = Position.NONE;
            disk.syncDirectory(directory);
        } catch (IOException e) {
            throw PrivateFiles.failure("write to", directory, e);
        }
    }
}
