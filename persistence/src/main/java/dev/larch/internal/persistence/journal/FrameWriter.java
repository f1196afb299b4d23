package dev.larch.internal.persistence.journal;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.journal.JournalFormat.Head;
import dev.larch.internal.persistence.journal.JournalFormat.Mark;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Writes frames to a journal file, small ones in one call. */
final class FrameWriter {
    static final int BUFFER = 128 << 10;

    private final Disk.Output output;
    private final ByteBuffer buffer;
    private Mark end;
    private long flushed;

    /** Starts after a mark, for about so many bytes. */
    FrameWriter(Disk.Output output, Mark start, long expectedBytes) {
        this.output = output;
        this.buffer = ByteBuffer.allocate((int) Math.min(BUFFER, expectedBytes));
        this.end = start;
        this.flushed = start.offset();
    }

    void write(JournalEntry entry, long operation, boolean endsBatch) throws IOException {
        byte[] body = entry.body();
        int checksum = JournalFormat.checksum(body, 0, body.length);
        Head head = new Head(
                body.length, entry.type(), endsBatch, end.sequence() + 1, operation, checksum, (int) end.identity());
        if (head.frameLength() > buffer.remaining()) {
            flush();
        }
        head.encode(buffer);
        if (body.length <= buffer.remaining()) {
            buffer.put(body);
        } else {
            flush();
            output.write(flushed, body, body.length);
            flushed += body.length;
        }
        end = end.after(head);
    }

    /** Writes what is buffered and returns the place after the last frame. */
    Mark flush() throws IOException {
        output.write(flushed, buffer.array(), buffer.position());
        flushed += buffer.position();
        buffer.clear();
        return end;
    }
}
