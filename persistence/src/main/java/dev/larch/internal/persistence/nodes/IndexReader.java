package dev.larch.internal.persistence.nodes;

import dev.larch.internal.persistence.NodeStore;
import dev.larch.internal.persistence.file.UninterruptibleFile;
import dev.larch.internal.persistence.nodes.IndexFile.Extent;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The values of a saved index. */
final class IndexReader implements NodeStore, Closeable {
    private final UninterruptibleFile file;
    private final NavigableMap<Long, Extent> byStart = new TreeMap<>();

    /** Each value's place in the content. */
    private final Map<Long, Extent> values = new HashMap<>();

    /** Verifies the file, and opens it. */
    IndexReader(Path directory, IndexFile index) throws IOException {
        index.scan(directory, (extent, bytes) -> {});
        long length = 0;
        for (Extent extent : index.extents()) {
            byStart.put(length, extent);
            length += extent.length();
        }
        file = new UninterruptibleFile(IndexFile.path(directory, index.id()), StandardOpenOption.READ);
        try {
            readTable(length - Integer.BYTES);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    private void readTable(long end) throws IOException {
        int bytes = IndexFile.BYTES_PER_VALUE
                * ByteBuffer.wrap(read(end, Integer.BYTES)).getInt();
        long offset = 0;
        for (ByteBuffer table = ByteBuffer.wrap(read(end - bytes, bytes)); table.hasRemaining(); ) {
            long key = table.getLong();
            Extent value = new Extent(offset, table.getInt());
            values.put(key, value);
            offset = value.end();
        }
    }

    private byte[] read(long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        for (int done = 0; done < length; ) {
            Map.Entry<Long, Extent> part = Objects.requireNonNull(byStart.floorEntry(offset + done));
            int skipped = (int) (offset + done - part.getKey());
            int count = Math.min(length - done, part.getValue().length() - skipped);
            if (file.read(part.getValue().offset() + skipped, bytes, done, count) < count) {
                throw new IOException("The saved index was cut short while it was being read");
            }
            done += count;
        }
        return bytes;
    }

    @Override
    public byte @Nullable [] get(long key) {
        Extent value = values.get(key);
        try {
            return value == null ? null : read(value.offset(), value.length());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void put(long key, byte[] value) {
        throw new UnsupportedOperationException("A saved index is only read");
    }

    @Override
    public void remove(long key) {
        throw new UnsupportedOperationException("A saved index is only read");
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
