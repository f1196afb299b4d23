package dev.larch.internal.persistence.replica;

import dev.larch.internal.persistence.StoreOptions;
import dev.larch.internal.persistence.directory.Layout;
import dev.larch.internal.persistence.directory.SpaceKey;
import dev.larch.internal.persistence.file.LockFile;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.Journal;
import dev.larch.internal.persistence.nodes.Chronicle;
import dev.larch.internal.persistence.nodes.HeapNodes;
import dev.larch.internal.persistence.nodes.MapDirectory;
import dev.larch.internal.persistence.nodes.MapNodes;
import dev.larch.internal.persistence.nodes.NodeCache;
import dev.larch.internal.persistence.space.Lease;
import dev.larch.internal.persistence.space.Volume;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spaces whose journals are in a database, with their maps cached in a local directory. */
public final class ReplicaVolume implements Volume {
    private final SharedJournals journals;
    private final Path root;
    private final boolean readOnly;
    private final boolean offHeap;

    public ReplicaVolume(SharedJournals journals, Path cacheDirectory, StoreOptions options) {
        this.journals = journals;
        this.root = cacheDirectory.toAbsolutePath().normalize();
        this.readOnly = options.readOnly();
        this.offHeap = Chronicle.usable(options);
    }

    /** If another process is using the space's cache, this one keeps its nodes in memory. */
    @Override
    public Lease open(String space, boolean write) {
        Layout layout = new Layout(root, SpaceKey.of(space));
        Journal journal = journals.journal(space);
        try {
            Path lockFile = root.resolve("lock");
            PrivateFiles.createDirectory(layout.directory());
            PrivateFiles.createFile(lockFile);
            LockFile.Hold hold = LockFile.tryLock(lockFile, layout.key().mapsSlot(), false);
            NodeCache cache = hold != null
                    ? new MapDirectory(layout.directory(), offHeap, false)
                    : () -> offHeap ? MapNodes.empty(null) : new HeapNodes();
            return new Replica(journal, cache, !readOnly, hold);
        } catch (IOException e) {
            throw PrivateFiles.failure("write to", root, e);
        }
    }

    @Override
    public List<String> spaces() {
        return journals.spaces();
    }

    @Override
    public String label() {
        return journals.label();
    }

    @Override
    public void label(String label) {
        journals.label(label);
    }

    @Override
    public String storage() {
        return offHeap ? "chronicle" : "heap";
    }

    @Override
    public void close() {
        journals.close();
    }

    private record Replica(Journal journal, NodeCache cache, boolean writable, LockFile.@Nullable Hold hold)
            implements Lease {
        @Override
        public boolean exclusive() {
            return false;
        }

        @Override
        public void close() {
            try (hold) {
                journal.close();
            }
        }
    }
}
