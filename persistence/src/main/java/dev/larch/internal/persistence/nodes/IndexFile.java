package dev.larch.internal.persistence.nodes;

import dev.larch.internal.persistence.NodeStore;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.file.UninterruptibleFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.zip.CRC32C;

/**
 * Where a saved index is. Its content is some extents of one file in a row, and the rest of that file is zeros. The
 * content is the values, then each one's key (8) and length (4), then their number (4).
 *
 * @param checksum the CRC32C of the content
 */
record IndexFile(long id, int checksum, List<Extent> extents) {
    static final String SUFFIX = ".index";
    static final int BYTES_PER_VALUE = Long.BYTES + Integer.BYTES;

    /** So that a length stays small, and one buffer holds any extent. */
    static final int LONGEST_EXTENT = 1 << 20;

    private static final int MOST_EXTENTS = 32 << 10;
    private static final int FIXED_BYTES = Long.BYTES + Integer.BYTES;
    private static final int BYTES_PER_EXTENT = Long.BYTES + Integer.BYTES;

    record Extent(long offset, int length) {
        long end() {
            return offset + length;
        }
    }

    interface Reader {
        void take(Extent extent, byte[] bytes);
    }

    static Path path(Path directory, long id) {
        return directory.resolve(HexFormat.of().toHexDigits(id) + SUFFIX);
    }

    long length() {
        return extents.stream().mapToLong(Extent::length).sum();
    }

    /** Reads the content through, and throws afterwards if it is not as it was saved. */
    void scan(Path directory, Reader reader) throws IOException {
        CRC32C crc = new CRC32C();
        byte[] bytes = new byte[(int) Math.min(LONGEST_EXTENT, length())];
        try (UninterruptibleFile file = new UninterruptibleFile(path(directory, id), StandardOpenOption.READ)) {
            for (Extent extent : extents) {
                crc.update(bytes, 0, file.read(extent.offset, bytes, extent.length));
                reader.take(extent, bytes);
            }
        }
        if ((int) crc.getValue() != checksum) {
            throw new IOException(path(directory, id) + " does not match its checksum");
        }
    }

    <T> T read(Path directory, Function<NodeStore, T> reader) {
        try (IndexReader values = new IndexReader(directory, this)) {
            return reader.apply(values);
        } catch (IOException e) {
            throw PrivateFiles.failure("read", path(directory, id), e);
        }
    }

    /** Whether it is so scattered, or its file so empty, that the next index had better start a new one. */
    boolean isWorn() {
        return extents.size() > MOST_EXTENTS
                || extents.stream().mapToLong(Extent::end).max().orElse(0) > length() / 2 * 3;
    }

    int encodedLength() {
        return FIXED_BYTES + BYTES_PER_EXTENT * extents.size();
    }

    void encode(ByteBuffer out) {
        out.putLong(id).putInt(checksum);
        extents.forEach(extent -> out.putLong(extent.offset).putInt(extent.length));
    }

    /** Reads to the buffer's limit. */
    static IndexFile decode(ByteBuffer in) {
        long id = in.getLong();
        int checksum = in.getInt();
        List<Extent> extents = new ArrayList<>();
        while (in.hasRemaining()) {
            extents.add(new Extent(in.getLong(), in.getInt()));
        }
        return new IndexFile(id, checksum, extents);
    }
}
