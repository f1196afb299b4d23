package dev.larch.internal.persistence.journal;

import dev.larch.internal.persistence.journal.JournalFormat.Head;
import dev.larch.internal.persistence.journal.JournalFormat.Mark;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;

/** Finds a journal's frames by their numbers. It learns where every 64th starts as it first walks past. */
final class FrameIndex {
    private static final int STEP = 64;

    private final LongArrayList starts = new LongArrayList();
    private long identity;

    /** Returns the offset of a frame that no later failure can take back. Throws if a head on the way is damaged. */
    long find(JournalReader reader, long sequence) throws IOException {
        Mark start = reader.start();
        if (identity != start.identity()) {
            identity = start.identity();
            starts.clear();
            starts.add(start.offset());
        }
        int known = (int) Math.min(starts.size() - 1, (sequence - 1) / STEP);
        long offset = starts.getLong(known);
        for (long number = (long) known * STEP + 1; number < sequence; number++) {
            Head head = reader.requireHead(offset, number);
            offset += head.frameLength();
            if (number == (long) starts.size() * STEP) {
                starts.add(offset);
            }
        }
        return offset;
    }
}
