package dev.larch.internal.persistence.directory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.file.LockFile;
import dev.larch.internal.persistence.file.Log;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.Disk;
import dev.larch.internal.persistence.journal.FileJournal;
import dev.larch.internal.persistence.journal.Journal;
import dev.larch.internal.persistence.journal.JournalPosition;
import dev.larch.internal.persistence.nodes.MapDirectory;
import dev.larch.internal.persistence.nodes.NodeCache;
import dev.larch.internal.persistence.space.Lease;
import dev.larch.internal.persistence.space.Salvage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A space in a directory, held by its one writer. */
final class WriterLease implements Lease {
    private final SpaceLayout layout;
    private final FileJournal journal;
    private final MapDirectory cache;
    private final TallyWriter tally;
    private final boolean offHeap;
    private final LockFile.Hold writerHold;
    private final LockFile.@Nullable Hold mapsHold;

    private WriterLease(
            SpaceLayout layout, String space, Disk disk, LockFile.Hold writerHold, Path lockFile, boolean offHeap)
            throws IOException {
        this.layout = layout;
        this.journal = new FileJournal(disk, layout.directory(), space, true, () -> new EndCheck(layout));
        this.tally = new TallyWriter(layout.directory(), space, disk);
        this.offHeap = offHeap;
        this.writerHold = writerHold;
        this.mapsHold = LockFile.tryLock(lockFile, layout.key().mapsSlot(), false);
        this.cache = new MapDirectory(layout.directory(), offHeap, mapsHold == null);
    }

    /** Takes the space's lock, or fails at once. */
    static WriterLease take(SpaceLayout layout, String space, Disk disk, Path lockFile, boolean offHeap) {
        LockFile.Hold hold = null;
        try {
            PrivateFiles.createFile(lockFile);
            hold = LockFile.tryLock(lockFile, layout.key().writerSlot(), false);
            if (hold == null) {
                throw new StorageException(
                        Reason.LOCKED,
                        "The space in " + layout.directory() + " is open for writing in " + holder(layout)
                                + ". A space has one writer at a time: close it there, or only read it here.");
            }
            PrivateFiles.createDirectory(layout.directory());
            sign(layout);
            return new WriterLease(layout, space, disk, hold, lockFile, offHeap);

        } catch (IOException e) {
            if (hold != null) {
                hold.close();
            }
            throw PrivateFiles.failure("write to", layout.root(), e);
        }
    }

    /** Making the file shows that the directory is writable. Its content is a courtesy that a full disk may deny. */
    private static void sign(SpaceLayout layout) throws IOException {
        Files.deleteIfExists(layout.holder());
        String holder = "process " + ProcessHandle.current().pid() + " since "
                + Instant.now().truncatedTo(ChronoUnit.SECONDS);
        try {
            PrivateFiles.write(layout.holder(), holder.getBytes(UTF_8));
        } catch (IOException e) {
            if (!Files.isWritable(layout.directory())) {
                throw e;
            }
        }
    }

    private static String holder(SpaceLayout layout) {
        try (InputStream in = Files.newInputStream(layout.holder())) {
            String holder = new String(in.readNBytes(100), UTF_8);
            return holder.matches("process [\\w :-]+") ? holder : "another process";
        } catch (IOException e) {
            return "another process";
        }
    }

    @Override
    public Journal journal() {
        return journal;
    }

    @Override
    public NodeCache cache() {
        return cache;
    }

    /** Beside a snapshot the saved maps are copied and given up, which must wait until the journal is known to be sound. */
    @Override
    public Optional<NodeCache.Saved> saved() {
        List<String> faults = mapsHold == null ? new Inspection(layout).faults() : List.of();
        return faults.isEmpty() ? cache.restore() : Optional.empty();
    }

    @Override
    public Runnable tally(JournalPosition position, int size) {
        return tally.step(position, size);
    }

    @Override
    public void withdrawTally() {
        tally.withdraw();
    }

    @Override
    public boolean writable() {
        return true;
    }

    @Override
    public boolean exclusive() {
        return true;
    }

    @Override
    public boolean unpurged() {
        return Files.exists(layout.purgeNote());
    }

    @Override
    public void unpurged(boolean unpurged) {
        try {
            if (unpurged) {
                PrivateFiles.createDirectory(SpaceLayout.purgeNotes(layout.root()));
                PrivateFiles.createFile(layout.purgeNote());
                PrivateFiles.syncDirectory(SpaceLayout.purgeNotes(layout.root()));
            } else if (unpurged()) {
                // The zeros and the deletions must be durable before the note that would repeat them goes.
                for (Path file : MapDirectory.files(layout.directory())) {
                    PrivateFiles.sync(file);
                }
                PrivateFiles.syncDirectory(layout.directory());
                Files.delete(layout.purgeNote());
            }
        } catch (IOException e) {
            throw PrivateFiles.failure("write to", layout.root(), e);
        }
    }

    @Override
    public Salvage salvage() {
        // In this order a kill at any step leaves the space damaged or repaired, and never sound with less in it.
        return new DirectorySalvage(layout, offHeap, author -> {
            journal.replace(author);
            cache.clear();
            tally.withdraw();
        });
    }

    @Override
    public void close() {
        try (writerHold;
                mapsHold) {
            tally.stop();
            journal.close();
            Files.deleteIfExists(layout.holder());
            if (!new Inspection(layout).exists()) {
                journal.erase();
                unpurged(false);
                Files.delete(layout.directory());
            }
        } catch (IOException | StorageException e) {
            Log.warn("Could not tidy " + layout.directory(), e);
        }
    }
}
