package dev.larch.internal.persistence.nodes;

import static java.util.Objects.requireNonNull;

import dev.larch.internal.persistence.NodeStore;
import dev.larch.internal.persistence.file.Log;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The maps and the saved index of a space, as its one writer uses them. */
public final class MapDirectory implements NodeCache {
    private static final String UNSAVED =
            "A space will be replayed when it is next opened, because its maps could not be saved";

    private final Path directory;
    private final boolean offHeap;
    private final Set<Path> inUse = new HashSet<>();
    private boolean sharedWithReaders;

    /** The index that snapshots had when the maps were copied. One of them may still be reading it. */
    private @Nullable IndexFile sharedIndex;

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
            IndexFile index = manifest.index();
            if (index != null) {
                inUse.add(IndexFile.path(directory, index.id()));
            }
            MapNodes nodes = new MapNodes(this, maps, manifest.nextPiece(), index);
            if (copy) {
                sharedIndex = index;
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
        return new Manifest(original.position(), original.nextPiece(), copies, original.index());
    }

    @Override
    public void clear() {
        withdraw();
        deleteUnused();
    }

    @Override
    public void deleteLeftovers() {
        // With a manifest, the files were tidied when it was taken up or before its maps were made.
        if (Files.notExists(directory.resolve(Manifest.FILE))) {
            deleteUnused();
        }
    }

    private void deleteUnused() {
        try {
            for (Path file : files(directory)) {
                if (!inUse.contains(file)) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException e) {
            throw PrivateFiles.failure("delete the old maps in", directory, e);
        }
    }

    /** The maps and saved indexes in a space's directory, sorted. */
    public static List<Path> files(Path directory) throws IOException {
        return PrivateFiles.list(directory).stream()
                .filter(file -> isMap(file) || file.toString().endsWith(IndexFile.SUFFIX))
                .sorted()
                .toList();
    }

    static boolean isMap(Path file) {
        return file.toString().endsWith(Manifest.MapFile.SUFFIX);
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
        release(map.file(), delete);
    }

    void release(IndexFile index, boolean delete) {
        release(IndexFile.path(directory, index.id()), delete);
    }

    private void release(@Nullable Path file, boolean delete) {
        if (file != null && inUse.remove(file) && delete && !file.toFile().delete() && Files.exists(file)) {
            Log.warn("Could not delete " + file);
        }
    }

    <T> T read(IndexFile index, Function<NodeStore, T> reader) {
        return index.read(directory, reader);
    }

    /** Saves an index over an earlier one, or else in its place. If that fails, neither is left. */
    Optional<IndexFile> save(Consumer<NodeStore> author, @Nullable IndexFile earlier, boolean alike) {
        IndexFile reused =
                alike && earlier != null && !earlier.equals(sharedIndex) && !earlier.isWorn() ? earlier : null;
        if (earlier != null) {
            release(earlier, reused == null);
        }
        long id = reused != null ? reused.id() : JournalPosition.freshId();
        inUse.add(IndexFile.path(directory, id));
        IndexFile saved = null;
        try (IndexWriter writer = new IndexWriter(directory, id, reused)) {
            author.accept(writer);
            saved = writer.finish();
        } catch (IOException e) {
            Log.warn(UNSAVED, e);
        } catch (UncheckedIOException e) {
            Log.warn(UNSAVED, requireNonNull(e.getCause()));
        } finally {
            if (saved == null) {
                release(IndexFile.path(directory, id), true);
            }
        }
        return Optional.ofNullable(saved);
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
    boolean publish(JournalPosition position, long nextPiece, List<FixedMap> maps, IndexFile index) {
        try {
            List<Manifest.MapFile> files = new ArrayList<>();
            for (FixedMap map : maps) {
                files.add(Manifest.MapFile.of(map));
            }
            PrivateFiles.write(
                    directory.resolve(Manifest.FILE), new Manifest(position, nextPiece, files, index).encode());
            return true;
        } catch (IOException e) {
            Log.warn(UNSAVED, e);
            return false;
        }
    }
}
