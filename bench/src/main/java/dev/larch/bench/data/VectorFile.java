package dev.larch.bench.data;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.zip.CRC32C;

/**
 * An append-only file of equal records, little-endian: a 16-byte key, the vector's floats, and a CRC-32C of both.
 *
 * <p>Writers append under a file lock, from the last whole record. Readers take no lock: a record that is half
 * written or damaged fails its checksum and counts as absent.
 */
final class VectorFile implements AutoCloseable {
    private static final int KEY_BYTES = 16;
    private static final int SCAN_RECORDS = 512;

    /** A file lock belongs to the whole process, so its threads take turns first. */
    private static final Object APPENDING = new Object();

    private final Path path;
    private final int dimensions;
    private final int recordBytes;
    private final RandomAccessFile file;
    private final Map<UUID, Long> offsets = new HashMap<>();
    private long indexed;

    VectorFile(Path path, int dimensions) {
        this.path = path;
        this.dimensions = dimensions;
        this.recordBytes = KEY_BYTES + dimensions * Float.BYTES + Integer.BYTES;
        try {
            Files.createDirectories(path.toAbsolutePath().getParent());
            this.file = new RandomAccessFile(path.toFile(), "rw");
        } catch (IOException e) {
            throw failure(e);
        }
    }

    synchronized Optional<float[]> get(UUID key) {
        try {
            Optional<float[]> known = read(key);
            if (known.isPresent()) {
                return known;
            }
            indexNewRecords();
            return read(key);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    synchronized void append(List<UUID> keys, List<float[]> vectors) {
        byte[] bytes = new byte[keys.size() * recordBytes];
        ByteBuffer records = wrap(bytes);
        for (int i = 0; i < keys.size(); i++) {
            encode(keys.get(i), vectors.get(i), records);
        }
        synchronized (APPENDING) {
            try (FileLock ignored = file.getChannel().lock()) {
                file.seek(wholeLength());
                file.write(bytes);
            } catch (IOException e) {
                throw failure(e);
            }
        }
    }

    @Override
    public synchronized void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void encode(UUID key, float[] vector, ByteBuffer records) {
        if (vector.length != dimensions) {
            throw new IllegalStateException(
                    "The embedder returned " + vector.length + " dimensions, but says that it has " + dimensions + ".");
        }
        int start = records.position();
        records.putLong(key.getMostSignificantBits()).putLong(key.getLeastSignificantBits());
        for (float value : vector) {
            records.putFloat(value);
        }
        records.putInt(checksum(records, start));
    }

    private Optional<float[]> read(UUID key) throws IOException {
        Long offset = offsets.get(key);
        if (offset == null) {
            return Optional.empty();
        }
        ByteBuffer record = readRecords(offset, 1);
        if (record.getInt(recordBytes - Integer.BYTES) != checksum(record, 0)) {
            return Optional.empty();
        }
        float[] vector = new float[dimensions];
        record.position(KEY_BYTES).asFloatBuffer().get(vector);
        return Optional.of(vector);
    }

    private void indexNewRecords() throws IOException {
        long end = wholeLength();
        while (indexed < end) {
            int count = (int) Math.min(SCAN_RECORDS, (end - indexed) / recordBytes);
            ByteBuffer records = readRecords(indexed, count);
            for (int at = 0; at < records.capacity(); at += recordBytes) {
                offsets.put(new UUID(records.getLong(at), records.getLong(at + Long.BYTES)), indexed + at);
            }
            indexed += records.capacity();
        }
    }

    private ByteBuffer readRecords(long offset, int count) throws IOException {
        byte[] bytes = new byte[count * recordBytes];
        file.seek(offset);
        file.readFully(bytes);
        return wrap(bytes);
    }

    private long wholeLength() throws IOException {
        return file.length() / recordBytes * recordBytes;
    }

    private static ByteBuffer wrap(byte[] records) {
        return ByteBuffer.wrap(records).order(ByteOrder.LITTLE_ENDIAN);
    }

    private int checksum(ByteBuffer records, int start) {
        CRC32C crc = new CRC32C();
        crc.update(records.slice(start, recordBytes - Integer.BYTES));
        return (int) crc.getValue();
    }

    private UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException("Cannot use the embedding cache " + path + ": " + cause, cause);
    }
}
