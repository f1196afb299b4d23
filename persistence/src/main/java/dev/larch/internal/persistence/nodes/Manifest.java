package dev.larch.internal.persistence.nodes;

import static java.util.Objects.requireNonNull;

import dev.larch.internal.persistence.journal.JournalFormat;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * What a clean close leaves beside a space's maps. Without it they are not trusted.
 *
 * <pre>
 * u32 version   u64 journal identity   u64 sequence   i64 next piece key   u32 maps
 * for each map: u64 file id   u64 capacity   u64 used   u32 CRC32C of the whole file   6 u32 of its geometry
 * u64 the index's file id   u32 its CRC32C   for each of its extents: u64 offset   u32 length
 * u32 CRC32C of the above
 * </pre>
 *
 * <p>Because it holds each file's checksum, neither it nor the maps have to be forced to disk: whatever a power cut or
 * a failing disk does to them shows when they are opened.
 *
 * @param index null if release 1.0 saved the maps, with its index in them
 */
public record Manifest(
        JournalPosition position,
        long nextPiece,
        List<MapFile> maps,
        @Nullable IndexFile index) {
    public static final String FILE = "manifest";

    private static final int VERSION = 1;
    private static final long WORTH_THREADS = 64 << 20;
    private static final int FIXED_BYTES = 36;
    private static final int BYTES_PER_MAP = 28 + MapReader.Geometry.BYTES;
    private static final int MAX_BYTES = 64 << 20;

    /** One map of the chain. */
    record MapFile(long id, long capacity, long used, int checksum, MapReader.Geometry geometry) {
        static final String SUFFIX = ".map";
        private static final int READ_AT_ONCE = 128 << 10;

        static Path path(Path directory, long id) {
            return directory.resolve(HexFormat.of().toHexDigits(id) + SUFFIX);
        }

        static MapFile of(FixedMap map) throws IOException {
            Path file = requireNonNull(map.file());
            long id = HexFormat.fromHexDigitsToLong(file.getFileName().toString(), 0, 16);
            return new MapFile(id, map.capacity(), map.used(), checksumOf(file), map.geometry());
        }

        /** Empty if the file is as it was saved. Chronicle might hang or crash on one that is not. */
        Optional<IOException> fault(Path directory) {
            Path file = path(directory, id);
            try {
                return checksumOf(file) == checksum
                        ? Optional.empty()
                        : Optional.of(new IOException(file + " does not match its checksum"));
            } catch (IOException e) {
                return Optional.of(e);
            }
        }

        private static int checksumOf(Path file) throws IOException {
            CRC32C crc = new CRC32C();
            byte[] bytes = new byte[READ_AT_ONCE];
            try (InputStream in = Files.newInputStream(file)) {
                for (int count = in.read(bytes); count >= 0; count = in.read(bytes)) {
                    crc.update(bytes, 0, count);
                }
            }

            return (int) crc.getValue();
        }
    }

    /** Returns the directory's manifest, unless it is missing, damaged or of another version. */
    public static Optional<Manifest> read(Path directory) {
        try (InputStream in = Files.newInputStream(directory.resolve(FILE))) {
            return decode(in.readNBytes(MAX_BYTES));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    static Optional<Manifest> decode(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        int end = bytes.length - Integer.BYTES;
        if (bytes.length < FIXED_BYTES
                || in.getInt(end) != JournalFormat.checksum(bytes, 0, end)
                || in.getInt() != VERSION) {
            return Optional.empty();
        }
        JournalPosition position = new JournalPosition(in.getLong(), in.getLong());
        long nextPiece = in.getLong();
        List<MapFile> maps = new ArrayList<>();
        for (int left = in.getInt(); left > 0 && in.remaining() > BYTES_PER_MAP; left--) {
            maps.add(new MapFile(in.getLong(), in.getLong(), in.getLong(), in.getInt(), MapReader.Geometry.decode(in)));
        }
        IndexFile index = in.position() < end ? IndexFile.decode(in.limit(end)) : null;
        return Optional.of(new Manifest(position, nextPiece, maps, index));
    }

    byte[] encode() {
        ByteBuffer out = ByteBuffer.allocate(
                FIXED_BYTES + BYTES_PER_MAP * maps.size() + (index == null ? 0 : index.encodedLength()));
        out.putInt(VERSION).putLong(position.identity()).putLong(position.sequence());
        out.putLong(nextPiece).putInt(maps.size());
        for (MapFile map : maps) {
            out.putLong(map.id()).putLong(map.capacity()).putLong(map.used()).putInt(map.checksum());
            map.geometry().encode(out);
        }
        if (index != null) {
            index.encode(out);
        }
        return out.putInt(JournalFormat.checksum(out.array(), 0, out.position()))
                .array();
    }

    /** Whether every map is as it was saved. */
    public boolean vouchesFor(Path directory) {
        try {
            verify(directory);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** Reading large maps through is much of an open's work, so it takes every processor. */
    private void verify(Path directory) throws IOException {
        boolean large = maps.stream().mapToLong(MapFile::capacity).sum() > WORTH_THREADS;
        Optional<IOException> failure = (large ? maps.parallelStream() : maps.stream())
                .flatMap(map -> map.fault(directory).stream())
                .findFirst();
        if (failure.isPresent()) {
            throw failure.get();
        }
    }

    /** Verifies the maps and opens them for their writer. */
    List<FixedMap> open(Path directory) throws IOException {
        verify(directory);
        List<FixedMap> opened = new ArrayList<>();
        try {
            for (MapFile map : maps) {
                opened.add(FixedMap.open(MapFile.path(directory, map.id()), map.capacity(), map.used()));
            }
            return opened;
        } catch (IOException e) {
            opened.forEach(FixedMap::close);
            throw e;
        }
    }

    /** Verifies the maps and opens them for a snapshot. */
    List<MapReader> readers(Path directory) throws IOException {
        verify(directory);
        List<MapReader> opened = new ArrayList<>();
        try {
            for (MapFile map : maps) {
                opened.add(new MapReader(MapFile.path(directory, map.id()), map.geometry()));
            }
            return opened;
        } catch (IOException e) {
            opened.forEach(MapReader::close);
            throw e;
        }
    }
}
