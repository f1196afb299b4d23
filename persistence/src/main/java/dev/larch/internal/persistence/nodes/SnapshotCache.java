package dev.larch.internal.persistence.nodes;

import dev.larch.internal.persistence.file.LockFile;
import dev.larch.internal.persistence.file.Log;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The nodes of a space that is only read: the saved maps if no writer has them, and private memory for the rest. */
public final class SnapshotCache implements NodeCache {
    private final Path directory;
    private final boolean offHeap;
    private final Path lockFile;
    private final long mapsSlot;

    public SnapshotCache(Path directory, boolean offHeap, Path lockFile, long mapsSlot) {
        this.directory = directory;
        this.offHeap = offHeap;
        this.lockFile = lockFile;
        this.mapsSlot = mapsSlot;
    }

    @Override
    public Nodes create() {
        return offHeap ? new ScratchNodes() : new HeapNodes();
    }

    @Override
    public Optional<Saved> restore() {
        LockFile.Hold hold = offHeap ? share() : null;
        if (hold == null) {
            return Optional.empty();
        }
        Optional<Saved> saved = Manifest.read(directory).flatMap(manifest -> open(manifest, hold));
        if (saved.isEmpty()) {
            hold.close();
        }
        return saved;
    }

    /** Without this lock, as on a read-only disk, nothing tells a writer to leave the maps as they are. */
    private LockFile.@Nullable Hold share() {
        try {
            return LockFile.tryLock(lockFile, mapsSlot, true);
        } catch (IOException e) {
            return null;
        }
    }

    private Optional<Saved> open(Manifest manifest, LockFile.Hold hold) {
        try {
            return Optional.of(new Saved(new OverlayNodes(directory, manifest, hold), manifest.position()));
        } catch (IOException e) {
            if (Manifest.read(directory).equals(Optional.of(manifest))) {
                Log.warn("A space is read from its journal until a writer rebuilds its maps", e);
            }
            return Optional.empty();
        }
    }
}
