package dev.larch.internal.persistence.directory;

import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.JournalFormat;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/**
 * How far a space's journal had got when it was last forced. A journal cannot show that it is an older copy of itself,
 * or that it is missing; this file beside it can. It is written after each force and never forced itself, so it may lag
 * or be unreadable, but never leads.
 *
 * <pre>
 * u64 journal identity   u64 sequence   u32 size   u32 chars in the name   the name, in UTF-16   u32 CRC32C of the above
 * </pre>
 */
record JournalTally(JournalPosition position, int size, String space) {
    static final String FILE = "tally";
    private static final int BEFORE_NAME = 24;

    /** Returns the directory's tally, unless it is missing or damaged. */
    static Optional<JournalTally> read(Path directory) {
        try (InputStream in = Files.newInputStream(directory.resolve(FILE))) {
            return decode(in.readNBytes(length(JournalFormat.MAX_NAME)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static int length(int chars) {
        return BEFORE_NAME + Character.BYTES * chars + Integer.BYTES;
    }

    private static Optional<JournalTally> decode(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        int chars = bytes.length < BEFORE_NAME ? -1 : in.getInt(BEFORE_NAME - Integer.BYTES);
        if (chars < 0 || chars > JournalFormat.MAX_NAME || length(chars) > bytes.length) {
            return Optional.empty();
        }
        int end = length(chars) - Integer.BYTES;
        if (in.getInt(end) != JournalFormat.checksum(bytes, 0, end)) {
            return Optional.empty();
        }
        String space = in.slice(BEFORE_NAME, end - BEFORE_NAME).asCharBuffer().toString();
        return Optional.of(new JournalTally(new JournalPosition(in.getLong(), in.getLong()), in.getInt(), space));
    }

    /** Writes over the file in place, so that a kill never leaves it empty. */
    void write(Path directory) throws IOException {
        ByteBuffer out = ByteBuffer.allocate(length(space.length()));
        out.putLong(position.identity())
                .putLong(position.sequence())
                .putInt(size)
                .putInt(space.length());
        space.chars().forEach(c -> out.putChar((char) c));
        out.putInt(JournalFormat.checksum(out.array(), 0, out.position()));
        Path file = directory.resolve(FILE);
        try {
            Files.write(file, out.array(), StandardOpenOption.WRITE);
        } catch (NoSuchFileException first) {
            PrivateFiles.write(file, out.array());
        }
    }
}
