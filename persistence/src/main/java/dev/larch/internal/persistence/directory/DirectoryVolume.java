package dev.larch.internal.persistence.directory;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.StoreOptions;
import dev.larch.internal.persistence.file.Log;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.Disk;
import dev.larch.internal.persistence.journal.FileJournal;
import dev.larch.internal.persistence.journal.Journal;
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
import java.util.stream.Stream;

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
        storeFile.fault().ifPresent(Log::warn);
        this.offHeap = Chronicle.usable(options);
    }

    /** A space that is missing, held by another writer or on a read-only disk can still be read, as a snapshot. */
    @Override
    public Lease open(String space, boolean write) {
        SpaceLayout layout = new SpaceLayout(root, SpaceKey.of(space));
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

    private Lease take(SpaceLayout layout, String space) {
        storeFile.upgrade();
        return WriterLease.take(layout, space, disk, storeFile.lockFile(), offHeap);
    }

    private Lease snapshot(SpaceLayout layout, String space) {
        return new SnapshotLease(
                new FileJournal(disk, layout.directory(), space, false, () -> new EndCheck(layout)),
                new SnapshotCache(
                        layout.directory(),
                        offHeap,
                        storeFile.lockFile(),
                        layout.key().mapsSlot()));
    }

    @Override
    public List<String> spaces() {
        return inspections().flatMap(space -> space.name().stream()).toList();
    }

    @Override
    public List<String> nameless() {
        return inspections()
                .filter(space -> space.name().isEmpty())
                .map(Inspection::nameless)
                .toList();
    }

    @Override
    public List<String> faults() {
        Stream<String> spaces = inspections()
                .flatMap(space -> space
                        .name()
                        .map(name -> space.plainFault().map(fault -> name + ": " + fault))
                        .orElse(Optional.of(space.nameless()))
                        .stream());
        return Stream.concat(storeFile.fault().stream(), spaces.sorted()).toList();
    }

    private Stream<Inspection> inspections() {
        return listed(SpaceLayout.spaces(root)).stream().map(Inspection::new).filter(Inspection::exists);
    }

    @Override
    public List<String> unpurged() {
        List<String> names = new ArrayList<>();
        for (SpaceLayout layout : listed(SpaceLayout.purgeNotes(root))) {
            try {
                Inspection space = new Inspection(layout);
                if (space.exists()) {
                    space.name().ifPresent(names::add);
                } else {
                    // An erasure was cut short, and closing a lease deletes the rest.
                    take(layout, "").close();
                }
            } catch (StorageException e) {
                if (e.reason() != Reason.LOCKED) {
                    Log.warn("Erased memories could not be purged yet", e);
                }
            }
        }
        return names;
    }

    private List<SpaceLayout> listed(Path directory) {
        try {
            return PrivateFiles.list(directory).stream()
                    .flatMap(file -> SpaceKey.parse(file).stream())
                    .map(key -> new SpaceLayout(root, key))
                    .toList();
        } catch (IOException e) {
            throw PrivateFiles.failure("read", directory, e);
        }
    }

    @Override
    public List<String> check(String space) {
        return new Inspection(new SpaceLayout(root, SpaceKey.of(space))).faults();
    }

    @Override
    public Optional<JournalEntry> firstEntry(String space) {
        return new Inspection(new SpaceLayout(root, SpaceKey.of(space))).firstEntry();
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

    private record SnapshotLease(Journal journal, NodeCache cache) implements Lease {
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
