package dev.larch.internal.persistence.nodes;

import dev.larch.internal.persistence.NodeStore;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.file.UninterruptibleFile;
import dev.larch.internal.persistence.journal.JournalFormat;
import dev.larch.internal.persistence.nodes.IndexFile.Extent;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Saves an index. Over an earlier one it appends only the chunks that are new and zeroes those that are gone, so that
 * a small change to a large space writes little, and nothing that was erased stays.
 */
final class IndexWriter implements NodeStore, Closeable {
    private static final int PAGE = 4 << 10;
    private static final int BUFFER = 128 << 10;

    private final long id;
    private final List<Extent> earlier;
    private final UninterruptibleFile writing;
    private final UninterruptibleFile reading;

    /** The offsets of the earlier chunks by their lengths and checksums. */
    private final Long2LongMap chunks = new Long2LongOpenHashMap();

    private final List<Extent> extents = new ArrayList<>();
    private final LongArrayList table = new LongArrayList();
    private final CRC32C crc = new CRC32C();
    private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER);
    private final byte[] candidate = new byte[Chunker.LONGEST];
    private long fileLength;

    /** Writes over an earlier index of this id, or else to a new file. */
    IndexWriter(Path directory, long id, @Nullable IndexFile old) throws IOException {
        this.id = id;
        earlier = old == null ? List.of() : old.extents();
        if (old != null) {
            old.scan(directory, this::learn);
        }
        fileLength = earlier.stream().mapToLong(Extent::end).max().orElse(0);
        Path path = IndexFile.path(directory, id);
        PrivateFiles.createFile(path);
        writing = new UninterruptibleFile(path, StandardOpenOption.WRITE);
        try {
            reading = new UninterruptibleFile(path, StandardOpenOption.READ);
        } catch (IOException e) {
            writing.close();
            throw e;
        }
    }

    private void learn(Extent extent, byte[] bytes) {
        for (int from = 0, to; from < extent.length(); from = to) {
            to = Chunker.end(bytes, from, extent.length());
            chunks.putIfAbsent(key(bytes, from, to), extent.offset() + from);
        }
    }

    private static long key(byte[] bytes, int from, int to) {
        return (long) JournalFormat.checksum(bytes, from, to - from) << Integer.SIZE | (to - from);
    }

    @Override
    public void put(long key, byte[] value) {
        table.add(key);
        table.add(value.length);
        try {
            write(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write(byte[] bytes) throws IOException {
        crc.update(bytes);
        for (int done = 0; done < bytes.length; ) {
            int count = Math.min(buffer.remaining(), bytes.length - done);
            buffer.put(bytes, done, count);
            done += count;
            if (!buffer.hasRemaining()) {
                drain(Chunker.LONGEST);
            }
        }
    }

    /** Stores chunks until fewer than so many bytes are left. New ones that follow each other are written together. */
    private void drain(int kept) throws IOException {
        byte[] bytes = buffer.array();
        int from = 0;
        int unwritten = 0;
        while (buffer.position() - from >= kept) {
            int to = Chunker.end(bytes, from, buffer.position());
            long offset = find(bytes, from, to);
            if (offset < 0) {
                extend(new Extent(fileLength + from - unwritten, to - from));
            } else {
                append(unwritten, from);
                unwritten = to;
                extend(new Extent(offset, to - from));
            }
            from = to;
        }
        append(unwritten, from);
        buffer.flip().position(from).compact();
    }

    /** Where the earlier index has the same bytes, or -1. */
    private long find(byte[] bytes, int from, int to) throws IOException {
        if (chunks.isEmpty()) {
            return -1;
        }
        // Of equal chunks, the one that follows the last keeps the extent whole.
        long next = extents.isEmpty() ? 0 : extents.get(extents.size() - 1).end();
        long known = chunks.getOrDefault(key(bytes, from, to), -1);
        return known < 0 ? -1 : holds(next, bytes, from, to) ? next : holds(known, bytes, from, to) ? known : -1;
    }

    private boolean holds(long offset, byte[] bytes, int from, int to) throws IOException {
        return offset + to - from <= fileLength
                && Arrays.equals(candidate, 0, reading.read(offset, candidate, to - from), bytes, from, to);
    }

    /** A page at a time, or Linux caches the file in larger units, and a later change to one byte dirties a whole one. */
    private void append(int from, int to) throws IOException {
        for (int at = from, count; at < to; at += count) {
            count = (int) Math.min(to - at, PAGE - fileLength % PAGE);
            writing.write(fileLength, Arrays.copyOfRange(buffer.array(), at, at + count), count);
            fileLength += count;
        }
    }

    private void extend(Extent next) {
        Extent last = extents.isEmpty() ? null : extents.get(extents.size() - 1);
        if (last != null && last.end() == next.offset() && last.length() + next.length() <= IndexFile.LONGEST_EXTENT) {
            extents.set(extents.size() - 1, new Extent(last.offset(), last.length() + next.length()));
        } else {
            extents.add(next);
        }
    }

    IndexFile finish() throws IOException {
        int values = table.size() / 2;
        ByteBuffer end = ByteBuffer.allocate(values * IndexFile.BYTES_PER_VALUE + Integer.BYTES);
        for (int i = 0; i < table.size(); i += 2) {
            end.putLong(table.getLong(i)).putInt((int) table.getLong(i + 1));
        }
        write(end.putInt(values).array());
        drain(1);
        zeroWhatIsGone();
        return new IndexFile(id, (int) crc.getValue(), List.copyOf(extents));
    }

    private void zeroWhatIsGone() throws IOException {
        List<Extent> used = inFileOrder(extents);
        int next = 0;
        long settled = 0;
        for (Extent old : inFileOrder(earlier)) {
            settled = Math.max(settled, old.offset());
            while (settled < old.end()) {
                long gapEnd =
                        next < used.size() ? Math.min(old.end(), used.get(next).offset()) : old.end();
                if (settled < gapEnd) {
                    zero(settled, (int) (gapEnd - settled));
                    settled = gapEnd;
                } else {
                    settled = Math.max(settled, used.get(next++).end());
                }
            }
        }
    }

    private void zero(long offset, int length) throws IOException {
        writing.write(offset, new byte[length], length);
    }

    private static List<Extent> inFileOrder(List<Extent> extents) {
        return extents.stream().sorted(Comparator.comparingLong(Extent::offset)).toList();
    }

    @Override
    public byte @Nullable [] get(long key) {
        throw new UnsupportedOperationException("An index is only written while it is saved");
    }

    @Override
    public void remove(long key) {
        throw new UnsupportedOperationException("An index is only written while it is saved");
    }

    @Override
    public void close() throws IOException {
        try (reading) {
            writing.close();
        }
    }
}
