package dev.larch.internal.persistence.nodes;

import dev.larch.internal.persistence.file.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import net.openhft.chronicle.core.OS;
import net.openhft.chronicle.hash.impl.VanillaChronicleHash;
import net.openhft.chronicle.map.ChronicleMap;
import net.openhft.chronicle.map.ChronicleMapBuilder;
import org.jspecify.annotations.Nullable;

/**
 * One Chronicle map of a fixed size, which says when it is full instead of failing.
 *
 * <p>A value never grows in place, because such a write that fails corrupts other entries, while an insert that fails
 * changes nothing. There are no extra tiers, so the file is allocated once and a full disk cannot surprise a write.
 */
final class FixedMap implements AutoCloseable {
    /** The longest value. It is small beside a segment, so that segments fill evenly. */
    static final int MAX_VALUE = 4080;

    static final int CHUNK = 64;

    private static final int KEY_AND_LENGTH = 10;
    /** Chronicle searches a segment's free list from its start, so an insert is only quick in a small segment. */
    private static final int SEGMENT = 512 << 10;

    static {
        Chronicle.silence();
        ChronicleState.define();
    }

    private final ChronicleMap<Long, byte[]> map;
    private final @Nullable Path file;
    private final long capacity;
    private final MapReader.Geometry geometry;
    private long used;

    private FixedMap(ChronicleMap<Long, byte[]> map, @Nullable Path file, long capacity, long used) {
        this.map = map;
        this.file = file;
        this.capacity = capacity;
        this.used = used;
        this.geometry = geometryOf((VanillaChronicleHash<?, ?, ?, ?>) map);
    }

    private static MapReader.Geometry geometryOf(VanillaChronicleHash<?, ?, ?, ?> map) {
        long chunks = map.tierHashLookupOuterSize
                + VanillaChronicleHash.TIER_COUNTERS_AREA_SIZE
                + map.tierFreeListOuterSize
                + map.tierEntrySpaceInnerOffset;
        return new MapReader.Geometry(
                (int) (map.segmentBaseAddr(0) - map.bsAddress()),
                map.actualSegments,
                (int) map.tierSize,
                (int) map.tierHashLookupCapacity,
                map.tierHashLookupKeyBits,
                (int) chunks);
    }

    /** Makes a map in native memory. */
    static FixedMap anonymous(long capacity) {
        return new FixedMap(sized(capacity).create(), null, capacity, 0);
    }

    /** Makes a map in a new file, which is gone again if that fails: Chronicle would hang on the remains. */
    static FixedMap create(Path file, long capacity) throws IOException {
        return PrivateFiles.uninterrupted(() -> {
            PrivateFiles.createFile(file);
            try {
                if (!OS.isLinux()) {
                    // Only on Linux does Chronicle reserve the blocks. A write to a mapped hole can crash on a full
                    // disk.
                    sized(capacity).createPersistedTo(file.toFile()).close();
                    PrivateFiles.fillHoles(file);
                }
                return new FixedMap(sized(capacity).createPersistedTo(file.toFile()), file, capacity, 0);
            } catch (IOException | RuntimeException e) {
                Files.deleteIfExists(file);
                throw new IOException(e.getMessage(), e);
            }
        });
    }

    /** Opens a file whose checksum was verified. */
    static FixedMap open(Path file, long capacity, long used) throws IOException {
        return PrivateFiles.uninterrupted(() -> {
            try {
                return new FixedMap(builder().createPersistedTo(file.toFile()), file, capacity, used);
            } catch (RuntimeException e) {
                throw new IOException(e.getMessage(), e);
            }
        });
    }

    private static ChronicleMapBuilder<Long, byte[]> builder() {
        return ChronicleMapBuilder.of(Long.class, byte[].class)
                .putReturnsNull(true)
                .removeReturnsNull(true)
                // Its hook would unmap the files under a host's own hook that is still closing the store.
                .skipCloseOnExitHook(true);
    }

    private static ChronicleMapBuilder<Long, byte[]> sized(long capacity) {
        long chunks = Math.min(capacity, SEGMENT) / CHUNK;
        return builder()
                .actualSegments((int) Math.max(1, capacity / SEGMENT))
                .actualChunkSize(CHUNK)
                .actualChunksPerSegmentTier(chunks)
                .entriesPerSegment(chunks / 2)
                .allowSegmentTiering(false)
                .sparseFile(false)
                .checksumEntries(false);
    }

    byte @Nullable [] get(Long key) {
        return map.get(key);
    }

    /** Adds a key that is absent, or returns false if there is no room. */
    boolean insert(Long key, byte[] value) {
        if (used + cost(value) > capacity / 5 * 4) {
            return false;
        }
        try {
            map.put(key, value);
        } catch (IllegalStateException segmentFull) {
            return false;
        }
        used += cost(value);
        return true;
    }

    /** Removes a key and returns the value that it had. Chronicle would leave that in the file, so zeros go first. */
    byte @Nullable [] remove(Long key) {
        byte[] value = map.get(key);
        if (value != null) {
            if (file != null) {
                map.put(key, new byte[value.length]);
            }
            map.remove(key);
            used -= cost(value);
        }
        return value;
    }

    void forEach(BiConsumer<Long, byte[]> action) {
        map.forEachEntry(entry -> action.accept(entry.key().get(), entry.value().getUsing(null)));
    }

    /** At least two chunks, since the hash table has a slot for every second chunk. */
    private static long cost(byte[] value) {
        return CHUNK * Math.max(2L, (KEY_AND_LENGTH + value.length + CHUNK - 1) / CHUNK);
    }

    @Nullable
    Path file() {
        return file;
    }

    long capacity() {
        return capacity;
    }

    MapReader.Geometry geometry() {
        return geometry;
    }

    long used() {
        return used;
    }

    @Override
    public void close() {
        map.close();
    }
}
