package dev.larch.internal.persistence.nodes;

import static java.util.Objects.requireNonNull;

import dev.larch.internal.persistence.file.Log;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The map files of a space, as its one writer uses them. */
public final class MapDirectory implements NodeCache {
    private final Path directory;
    private final boolean offHeap;
    private final Set<Path> inUse = new HashSet<>();
    private boolean sharedWithReaders;

    /**
     * Takes over a directory's maps.
     *
     * @param offHeap whether Chronicle can run; if not, the files are only ever deleted
     * @param sharedWithReaders whether snapshots may be reading the saved maps, which must then stay as they are
     */
    public MapDirectory(Path directory, boolean offHeap, boolean sharedWithReaders) {
        this.directory = directory;
        this.offHeap = offHeap;
        this.sharedWithReaders = sharedWithReaders;
    }

    @Override
    public Nodes create() {
        clear();
        if (!offHeap) {
            return new HeapNodes();
        }
        MapNodes nodes = MapNodes.empty(this);
        nodes.touch();
        return nodes;
    }

    @Override
    public Optional<Saved> restore() {
        Optional<Manifest> found = offHeap ? Manifest.read(directory) : Optional.empty();
        if (found.isEmpty()) {
            return Optional.empty();
        }
        try {
            boolean copy = sharedWithReaders;
            Manifest manifest = copy ? copyOf(found.get()) : found.get();
            List<FixedMap> maps = manifest.open(directory);
            maps.forEach(map -> inUse.add(requireNonNull(map.file())));
            MapNodes nodes = new MapNodes(this, maps, manifest.nextPiece());
            if (copy) {
                nodes.touch();
            }
            deleteUnused();
            return Optional.of(new Saved(nodes, manifest.position()));
        } catch (IOException e) {
            Log.warn("A space's maps are rebuilt from its journal", e);
            return Optional.empty();
        }
    }

    private Manifest copyOf(Manifest original) throws IOException {
        List<Manifest.MapFile> copies = new ArrayList<>();
        for (Manifest.MapFile map : original.maps()) {
            long id = JournalPosition.freshId();
            PrivateFiles.copy(Manifest.MapFile.path(directory, map.id()), Manifest.MapFile.path(directory, id));
            copies.add(new Manifest.MapFile(id, map.capacity(), map.used(), map.checksum(), map.geometry()));
        }
        return new Manifest(original.position(), original.nextPiece(), copies);
    }

    @Override
    public void clear() {
        withdraw();
        deleteUnused();
    }

    private void deleteUnused() {
        try {
            for (Path file : mapFiles(directory)) {
                if (!inUse.contains(file)) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException e) {
            throw PrivateFiles.failure("delete the old maps in", directory, e);
        }
    }

    /** The map files in a space's directory, sorted. */
    public static List<Path> mapFiles(Path directory) throws IOException {
        return PrivateFiles.list(directory).stream()
                .filter(file -> file.toString().endsWith(Manifest.MapFile.SUFFIX))
                .sorted()
                .toList();
    }

    /** Makes a map under a name that was never used, so that no snapshot can mistake it for the one it wanted. */
    FixedMap createMap(long capacity) throws IOException {
        Path file = Manifest.MapFile.path(directory, JournalPosition.freshId());
        FixedMap map = FixedMap.create(file, capacity);
        inUse.add(file);
        return map;
    }

    /** Forgets a closed map. A file that cannot be deleted now is left to {@link #clear}. */
    void release(FixedMap map, boolean delete) {
        Path file = map.file();
        if (file != null && inUse.remove(file) && delete && !file.toFile().delete() && Files.exists(file)) {
            Log.warn("Could not delete " + file);
        }
    }

    /** Deletes the manifest, so that nobody trusts or opens the maps. */
    void withdraw() {
        try {
            Files.deleteIfExists(directory.resolve(Manifest.FILE));
            sharedWithReaders = false;
        } catch (IOException e) {
            throw PrivateFiles.failure("write to", directory, e);
        }
    }

    /** Writes the manifest of closed maps, and returns whether that worked. */
    boolean publish(JournalPosition position, long nextPiece, List<FixedMap> maps) {
        try {
            List<Manifest.MapFile> files = new ArrayList<>();
            for (FixedMap map : maps) {
                files.add(Manifest.MapFile.of(map));
            }
            PrivateFiles.write(directory.resolve(Manifest.FILE), new Manifest(position, nextPiece, files).encode());
            return true;
        } catch (IOException e) {
            Log.warn("A space will be replayed when it is next opened, because its maps could not be saved", e);
            return false;
        }
    }
}
