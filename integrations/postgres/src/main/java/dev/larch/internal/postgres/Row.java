package dev.larch.internal.postgres;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** A row of {@code larch_entries}. It has a checksum of its own, since PostgreSQL's page checksums are optional. */
record Row(long sequence, long previous, long operation, int checksum, JournalEntry entry) {
    /** The row that follows a place. */
    static Row after(JournalPosition place, long operation, JournalEntry entry) {
        long sequence = place.sequence() + 1;
        return new Row(
                sequence, place.identity(), operation, checksum(sequence, place.identity(), operation, entry), entry);
    }

    /** The CRC32C of the sequence number, the previous and own operation (8 bytes each), the type (1) and the body. */
    private static int checksum(long sequence, long previous, long operation, JournalEntry entry) {
        CRC32C crc = new CRC32C();
        crc.update(ByteBuffer.allocate(3 * Long.BYTES + 1)
                .putLong(sequence)
                .putLong(previous)
                .putLong(operation)
                .put((byte) entry.type())
                .array());
        crc.update(entry.body());
        return (int) crc.getValue();
    }

    boolean isIntact() {
        return checksum == checksum(sequence, previous, operation, entry);
    }

    /** Whether this row comes right after a place. Any journal's first row follows {@link JournalPosition#NONE}. */
    boolean follows(JournalPosition place) {
        return sequence == place.sequence() + 1 && (previous == place.identity() || place.equals(JournalPosition.NONE));
    }

    /** The place after this row. */
    JournalPosition end() {
        return new JournalPosition(operation, sequence);
    }
}
