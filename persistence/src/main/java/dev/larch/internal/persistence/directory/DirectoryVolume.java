package dev.larch.internal.persistence.directory;

import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.StoreOptions;
import dev.larch.internal.persistence.file.Log;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.Disk;
import dev.larch.internal.persistence.journal.FileJournal;
import dev.larch.internal.persistence.journal.Journal;
import dev.larch.internal.persistence.journal.JournalReader;
import dev.larch.internal.persistence.nodes.Chronicle;
import dev.larch.internal.persistence.nodes.NodeCache;
import dev.larch.internal.persistence.nodes.SnapshotCache;
import dev.larch.internal.persistence.space.Lease;
import dev.larch.internal.persistence.space.Volume;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Spaces in a directory, each in one of its own. */
public final class DirectoryVolume implements Volume {
    private final Path root;
    private final StoreFile storeFile;
    private final Disk disk;
    private final boolean readOnly;
    private final boolean offHeap;

    public DirectoryVolume(Path directory, StoreOptions options, Disk disk) {
        this.root = directory.toAbsolutePath().normalize();
        this.storeFile = new StoreFile(root);
        this.disk = disk;
        this.readOnly = options.readOnly();
        storeFile.read();
        this.offHeap = Chronicle.usable(options);
    }

    /** A space that is missing, held by another writer or on a read-only disk can still be read, as a snapshot. */
    @Override
    public Lease open(String space, boolean write) {
        Layout layout = new Layout(root, SpaceKey.of(space));
        if (write) {
            storeFile.write(null);
            return take(layout, space);
        }
        if (!readOnly && Files.isWritable(layout.journal())) {
            try {
                return take(layout, space);
            } catch (StorageException e) {
                return snapshot(layout, space);
            }
        }
        return snapshot(layout, space);
    }

    private Lease take(Layout layout, String space) {
        FileJournal journal = new FileJournal(disk, layout.directory(), space, true);
        return WriterLease.take(layout, journal, storeFile.lockFile(), offHeap);
    }

    private Lease snapshot(Layout layout, String space) {
        if (layout.lostJournal()) {
            throw new StorageException(Reason.DAMAGED, missing(layout));
        }
        return new Snapshot(
                new FileJournal(disk, layout.directory(), space, false),
                new SnapshotCache(
                        layout.directory(),
                        offHeap,
                        storeFile.lockFile(),
                        layout.key().mapsSlot()));
    }

    @Override
    public List<String> spaces() {
        List<String> names = new ArrayList<>();
        for (Layout layout : listed(Layout.spaces(root))) {
            name(layout).ifPresent(names::add);
        }
        return names;
    }

    @Override
    public List<String> unpurged() {
        List<String> names = new ArrayList<>();
        for (Layout layout : listed(Layout.purgeNotes(root))) {
            try {
                // With no journal, an erasure was cut short, and closing a lease deletes the rest.
                name(layout).ifPresentOrElse(names::add, () -> take(layout, "").close());
            } catch (StorageException e) {
                if (e.reason() != Reason.LOCKED) {
                    Log.warn("Erased memories could not be purged yet", e);
                }
            }
        }
        return names;
    }

    private List<Layout> listed(Path directory) {
        try {
            return PrivateFiles.list(directory).stream()
                    .flatMap(file -> SpaceKey.parse(file).stream())
                    .map(key -> new Layout(root, key))
                    .toList();
        } catch (IOException e) {
            throw PrivateFiles.failure("read", directory, e);
        }
    }

    /** The hash in the key verifies a name, so a space is listed even if the rest of its header is damaged. */
    private static Optional<String> name(Layout layout) {
        try (JournalReader reader = JournalReader.open(layout.journal())) {
            if (reader == null && !layout.lostJournal()) {
                return Optional.empty();
            }
            for (String name :
                    List.of(reader == null ? "" : reader.name(), layout.key().letters())) {
                if (SpaceKey.of(name).equals(layout.key())) {
                    return Optional.of(name);
                }
            }
            throw new StorageException(
                    Reason.DAMAGED,
                    "The journal " + layout.journal()
                            + " is damaged: its space's name is unreadable. Run repair with the name of that space.");
        } catch (IOException e) {
            throw PrivateFiles.failure("read", layout.journal(), e);
        }
    }

    /** The maps are not checked: they are a cache, which is verified whenever it is opened. */
    @Override
    public List<String> check(String space) {
        Layout layout = new Layout(root, SpaceKey.of(space));
        if (layout.lostJournal()) {
            return List.of(missing(layout));
        }
        Path journal = layout.journal();
        try (JournalReader reader = JournalReader.open(journal)) {
            return reader == null ? List.of() : reader.faults();
        } catch (IOException e) {
            throw PrivateFiles.failure("read", journal, e);
        }
    }

    private static String missing(Layout layout) {
        return "The journal " + layout.journal() + " is missing. Run repair on this space to write it again from the"
                + " maps, or restore a backup.";
    }

    @Override
    public String label() {
        return Objects.requireNonNullElse(storeFile.read(), "");
    }

    @Override
    public void label(String label) {
        storeFile.write(label);
    }

    @Override
    public String storage() {
        return offHeap ? "chronicle" : "heap";
    }

    private record Snapshot(Journal journal, NodeCache cache) implements Lease {
        @Override
        public boolean writable() {
            return false;
        }

        @Override
        public boolean exclusive() {
            return false;
        }

        @Override
        public void close() {}
    }
}
