package dev.larch.internal.persistence.journal;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.journal.JournalFormat.Head;
import dev.larch.internal.persistence.journal.JournalFormat.Mark;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The frames that a redaction writes over others. They are forced to a file of their own first, so a crash that tears
 * one loses nothing. They count from the moment that the redaction's mark is whole in the journal.
 *
 * <pre>
 * u64 identity   u64 the mark's offset   u64 the mark's operation id
 * for each frame: u64 offset   u32 length   u32 n   its first n bytes; the rest are zeros
 * u32 CRC32C of the above
 * </pre>
 */
final class Overwrites {
    static final String FILE = "journal.redo";

    private static final int FIXED_BYTES = 3 * Long.BYTES + Integer.BYTES;
    private static final int BYTES_PER_FRAME = Long.BYTES + 2 * Integer.BYTES;

    @SuppressWarnings("ArrayRecordComponent")
    private record Frame(int length, byte[] start) {}

    final long identity;
    final long markOffset;
    final long operation;

    private final NavigableMap<Long, Frame> frames = new TreeMap<>();

    /** Starts those of a mark that will be appended at a place. */
    Overwrites(Mark end, long operation) {
        this.identity = end.identity();
        this.markOffset = end.offset();
        this.operation = operation;
    }

    /** Puts an entry in a frame's place, with the same length, number and batch. */
    void add(long offset, Head old, JournalEntry entry) {
        if (entry.body().length > old.length()) {
            throw new IllegalArgumentException("Entry " + old.sequence() + " has " + old.length()
                    + " bytes, and cannot be replaced by " + entry.body().length);
        }
        int checksum = JournalFormat.checksum(Arrays.copyOf(entry.body(), old.length()), 0, old.length());
        ByteBuffer start = ByteBuffer.allocate(JournalFormat.FRAME_HEAD + entry.body().length);
        new Head(old.length(), entry.type(), old.endsBatch(), old.sequence(), old.operation(), checksum, old.salt())
                .encode(start);
        frames.put(
                offset,
                new Frame((int) old.frameLength(), start.put(entry.body()).array()));
    }

    /** Shows these frames in bytes that were read from the journal. */
    void layOver(long offset, byte[] bytes, int count) {
        long first = Objects.requireNonNullElse(frames.floorKey(offset), offset);
        frames.subMap(first, offset + count).forEach((at, frame) -> {
            int from = (int) Math.max(0, at - offset);
            int to = (int) Math.min(count, at + frame.length - offset);
            for (int i = from; i < to; i++) {
                int index = (int) (offset + i - at);
                bytes[i] = index < frame.start.length ? frame.start[index] : 0;
            }
        });
    }

    /** The last frame goes first, so that a reader in another process never meets an old frame after a new one. */
    void writeOver(Disk.Output journal) throws IOException {
        for (Map.Entry<Long, Frame> place : frames.descendingMap().entrySet()) {
            Frame frame = place.getValue();
            journal.write(place.getKey(), Arrays.copyOf(frame.start, frame.length), frame.length);
        }
        journal.sync();
    }

    void save(Disk disk, Path directory) throws IOException {
        ByteBuffer out = ByteBuffer.allocate(FIXED_BYTES
                + frames.values().stream()
                        .mapToInt(frame -> BYTES_PER_FRAME + frame.start.length)
                        .sum());
        out.putLong(identity).putLong(markOffset).putLong(operation);
        frames.forEach((at, frame) ->
                out.putLong(at).putInt(frame.length).putInt(frame.start.length).put(frame.start));
        out.putInt(JournalFormat.checksum(out.array(), 0, out.position()));
        discard(directory);
        try (Disk.Output file = disk.open(directory.resolve(FILE))) {
            file.write(0, out.array(), out.capacity());
            file.sync();
        }
        disk.syncDirectory(directory);
    }

    static void discard(Path directory) throws IOException {
        Files.deleteIfExists(directory.resolve(FILE));
    }

    /** Returns those that were saved beside a journal, unless the file is missing or not whole. */
    static @Nullable Overwrites beside(Path journal) throws IOException {
        Path file = journal.resolveSibling(FILE);
        byte[] bytes;
        try {
            // A snapshot looks at each call, and an exception costs more than the look.
            bytes = file.toFile().exists() ? Files.readAllBytes(file) : new byte[0];
        } catch (NoSuchFileException e) {
            return null;
        }
        int end = bytes.length - Integer.BYTES;
        ByteBuffer in = ByteBuffer.wrap(bytes);
        if (bytes.length < FIXED_BYTES || in.getInt(end) != JournalFormat.checksum(bytes, 0, end)) {
            return null;
        }
        Overwrites saved = new Overwrites(new Mark(in.getLong(), in.getLong(), null), in.getLong());
        while (in.position() < end) {
            long offset = in.getLong();
            Frame frame = new Frame(in.getInt(), new byte[in.getInt()]);
            in.get(frame.start);
            saved.frames.put(offset, frame);
        }
        return saved;
    }
}
