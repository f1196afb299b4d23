package dev.larch.internal.persistence.nodes;

import dev.larch.internal.persistence.file.Log;
import dev.larch.internal.persistence.file.PrivateFiles;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks keys up in a saved {@link FixedMap} through a read-only mapping of its file.
 *
 * <p>Chronicle cannot do that. It opens a file only for writing and takes a lock inside it for each read, so a reader
 * that is killed spoils the map for everyone, and loading it takes longer than all else in a short process.
 *
 * <p>A segment starts with a linear-probing table of 4-byte slots, each the low bits of a key's hash below the number
 * of the entry's first chunk. An entry is the key (8), the value's length (7 bits a byte) and the value.
 */
final class MapReader implements AutoCloseable {
    private static final long PRIME_1 = 0x9E3779B185EBCA87L;
    private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
    private static final long PRIME_3 = 0x165667B19E3779F9L;
    private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
    private static final long PRIME_5 = 0x27D4EB2F165667C5L;

    private final ByteBuffer bytes;
    private final Geometry geometry;

    /**
     * Where things are in a map's file, as Chronicle laid it out.
     *
     * @param start the offset of the first segment
     * @param segments how many there are, a power of two
     * @param stride the distance between segments
     * @param slots the size of a segment's table, a power of two
     * @param hashBits the bits of a slot that hold a hash
     * @param chunks the offset of the first chunk in a segment
     */
    record Geometry(int start, int segments, int stride, int slots, int hashBits, int chunks) {
        static final int BYTES = 6 * Integer.BYTES;

        static Geometry decode(ByteBuffer in) {
            return new Geometry(in.getInt(), in.getInt(), in.getInt(), in.getInt(), in.getInt(), in.getInt());
        }

        void encode(ByteBuffer out) {
            out.putInt(start)
                    .putInt(segments)
                    .putInt(stride)
                    .putInt(slots)
                    .putInt(hashBits)
                    .putInt(chunks);
        }
    }

    /** Maps a file that nobody will change. */
    MapReader(Path file, Geometry geometry) throws IOException {
        this.geometry = geometry;
        this.bytes = PrivateFiles.uninterrupted(() -> {
            try (FileChannel channel = FileChannel.open(file)) {
                return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size())
                        .order(ByteOrder.nativeOrder());
            }
        });
    }

    byte @Nullable [] get(long key) {
        long hash = xxHash64(key);
        int segment = geometry.start() + ((int) hash & (geometry.segments() - 1)) * geometry.stride();
        int mask = (1 << geometry.hashBits()) - 1;
        int bits = (int) (hash >>> Integer.numberOfTrailingZeros(geometry.segments())) & mask;
        // Zero marks an empty slot.
        int wanted = bits == 0 ? mask : bits;
        for (int probe = 0; probe < geometry.slots(); probe++) {
            int slot = bytes.getInt(segment + Integer.BYTES * ((wanted + probe) & (geometry.slots() - 1)));
            if (slot == 0) {
                break;
            }
            int entry = entry(segment, slot);
            if ((slot & mask) == wanted && bytes.getLong(entry) == key) {
                return value(entry + Long.BYTES);
            }
        }
        return null;
    }

    /** The keys that can be looked up, in a file that may be damaged or laid out otherwise than its geometry says. */
    LongStream keys() {
        return IntStream.range(0, geometry.segments())
                .mapToObj(number -> geometry.start() + number * geometry.stride())
                .flatMapToLong(segment -> IntStream.range(0, geometry.slots())
                        .map(index -> segment + Integer.BYTES * index)
                        .filter(this::holdsLong)
                        .map(bytes::getInt)
                        .filter(slot -> slot != 0)
                        .map(slot -> entry(segment, slot))
                        .filter(this::holdsLong)
                        .mapToLong(bytes::getLong))
                .filter(key -> find(key) != null);
    }

    private boolean holdsLong(int offset) {
        return offset >= 0 && offset <= bytes.limit() - Long.BYTES;
    }

    /** As {@link #get}, in a file that may be damaged. */
    byte @Nullable [] find(long key) {
        try {
            return get(key);
        } catch (IndexOutOfBoundsException | NegativeArraySizeException garbled) {
            return null;
        }
    }

    private int entry(int segment, int slot) {
        return segment + geometry.chunks() + (slot >>> geometry.hashBits()) * FixedMap.CHUNK;
    }

    /** No value is so long that its length takes more than two bytes. */
    private byte[] value(int offset) {
        int low = bytes.get(offset);
        byte[] value = new byte[low >= 0 ? low : (low & 127) | bytes.get(offset + 1) << 7];
        bytes.get(offset + (low >= 0 ? 1 : 2), value);
        return value;
    }

    /** XXH64 of eight bytes with seed zero. Chronicle's own would start all of Chronicle. */
    private static long xxHash64(long key) {
        long hash = (PRIME_5 + Long.BYTES) ^ Long.rotateLeft(key * PRIME_2, 31) * PRIME_1;
        hash = Long.rotateLeft(hash, 27) * PRIME_1 + PRIME_4;
        hash = (hash ^ hash >>> 33) * PRIME_2;
        hash = (hash ^ hash >>> 29) * PRIME_3;
        return hash ^ hash >>> 32;
    }

    /** Unmaps now, since a mapping keeps a purged file's blocks on the disk. Nobody may be reading, or read again. */
    @Override
    public void close() {
        try {
            Method cleaner = Class.forName("sun.nio.ch.DirectBuffer").getMethod("cleaner");
            cleaner.getReturnType().getMethod("clean").invoke(cleaner.invoke(bytes));
        } catch (ReflectiveOperationException e) {
            Log.warn("A map stays mapped until the next garbage collection", e);
        }
    }
}
