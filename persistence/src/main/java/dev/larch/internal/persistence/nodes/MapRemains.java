package dev.larch.internal.persistence.nodes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.larch.internal.persistence.StorageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads whatever map files a space has, for a repair, whether or not a manifest vouches for them. It changes no byte
 * and does not use Chronicle, which can hang or crash on a map that was not closed.
 *
 * <p>A file's geometry comes from the text that Chronicle starts it with. A key counts only if its hash leads to it.
 */
public final class MapRemains implements AutoCloseable {
    private static final Pattern SETTING = Pattern.compile("\\b([a-zA-Z]{1,40}): (\\d{1,9})\\b");
    private static final int TIER_COUNTERS = 64;

    /** The segments' headers start at a page of the machine that made the file, and these are the sizes in use. */
    private static final List<Integer> PAGES = List.of(4 << 10, 16 << 10, 64 << 10);

    private final List<MapReader> maps = new ArrayList<>();

    public MapRemains(Path directory) throws IOException {
        try {
            for (Path file : MapDirectory.files(directory)) {
                if (MapDirectory.isMap(file)) {
                    open(file);
                }
            }
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** Returns the maps that a manifest vouches for, if they are intact. Changes to them go to no file. */
    public static Optional<NodeCache.Saved> intact(Path directory, Manifest manifest) {
        try {
            return Optional.of(new NodeCache.Saved(new OverlayNodes(directory, manifest, null), manifest.position()));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private void open(Path file) throws IOException {
        Map<String, Integer> settings = new HashMap<>();
        try (InputStream in = Files.newInputStream(file)) {
            SETTING.matcher(new String(in.readNBytes(PAGES.get(0)), ISO_8859_1))
                    .results()
                    .forEach(setting -> settings.put(setting.group(1), Integer.valueOf(setting.group(2))));
        }
        long size = Files.size(file);
        for (int page : PAGES) {
            MapReader.Geometry geometry = geometry(page, name -> settings.getOrDefault(name, 0));
            long tables = (long) geometry.segments() * geometry.slots();
            if (tables > 0 && tables < size && size <= Integer.MAX_VALUE) {
                MapReader map = new MapReader(file, geometry);
                if (map.keys().anyMatch(key -> key != 0) || (page == PAGES.get(0) && map.find(0) != null)) {
                    maps.add(map);
                    return;
                }
                map.close();
            }
        }
    }

    private static MapReader.Geometry geometry(int page, ToIntFunction<String> setting) {
        int segments = setting.applyAsInt("actualSegments");
        return new MapReader.Geometry(
                page + segments * setting.applyAsInt("segmentHeaderSize"),
                segments,
                setting.applyAsInt("tierSize"),
                setting.applyAsInt("tierHashLookupCapacity"),
                setting.applyAsInt("tierHashLookupKeyBits"),
                setting.applyAsInt("tierHashLookupOuterSize")
                        + TIER_COUNTERS
                        + setting.applyAsInt("tierFreeListOuterSize")
                        + setting.applyAsInt("tierEntrySpaceInnerOffset"));
    }

    /** The keys of the values, ascending. */
    public LongStream keys() {
        return maps.stream()
                .flatMapToLong(MapReader::keys)
                .filter(key -> key >= 0)
                .sorted()
                .distinct();
    }

    /** Returns a value, or null if any part of it is missing. */
    public byte @Nullable [] get(long key) {
        for (MapReader map : maps) {
            byte[] head = map.find(key);
            try {
                if (head != null) {
                    return MapNodes.join(key, part -> part == key ? head : piece(part, map));
                }
            } catch (StorageException incomplete) {
                // A writer that was killed while it copied the maps left the value in another file too.
            }
        }
        return null;
    }

    /** A compaction that was killed leaves two sets of maps, which use the same keys for different pieces. */
    private byte @Nullable [] piece(long key, MapReader besideHead) {
        byte[] near = besideHead.find(key);
        if (near != null) {
            return near;
        }
        List<ByteBuffer> found = maps.stream()
                .map(map -> map.find(key))
                .filter(Objects::nonNull)
                .map(ByteBuffer::wrap)
                .distinct()
                .toList();
        return found.size() == 1 ? found.get(0).array() : null;
    }

    @Override
    public void close() {
        maps.forEach(MapReader::close);
        maps.clear();
    }
}
