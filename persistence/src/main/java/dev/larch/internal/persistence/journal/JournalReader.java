package dev.larch.internal.persistence.journal;

import static java.util.Objects.requireNonNull;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.file.UninterruptibleFile;
import dev.larch.internal.persistence.journal.JournalFormat.Head;
import dev.larch.internal.persistence.journal.JournalFormat.Header;
import dev.larch.internal.persistence.journal.JournalFormat.Mark;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Reads one journal file, as far as it reached when it was opened. A writer may be appending or redacting meanwhile.
 * A redaction that is under way, or was cut short, is shown as if it were done.
 */
public final class JournalReader implements Closeable {

    private static final int WINDOW = 64 << 10;

    /** A frame may be read just as a redaction overwrites it, and then again just as the next one does. */
    private static final int LOOKS = 3;

    private final Path path;
    private final UninterruptibleFile file;
    private final byte[] headerBytes;
    private final @Nullable Header header;
    private long length;
    private @Nullable Overwrites overwrites;
    private byte[] window = new byte[0];
    private long windowStart;
    private int windowLength;

    private JournalReader(Path path, UninterruptibleFile file) throws IOException {
        this.path = path;
        this.file = file;
        byte[] fixed = new byte[JournalFormat.FIXED_HEADER];
        file.read(0, fixed, fixed.length);
        headerBytes = Arrays.copyOf(fixed, Header.length(fixed));
        file.read(0, headerBytes, headerBytes.length);
        header = Header.decode(headerBytes);
        // After the header, so that the file is at least as long as the forced length that it gave.
        length = file.length();
        lookAgain();
    }

    /** Drops what was read, and takes up the overwrites of a redaction whose mark is whole. */
    private void lookAgain() throws IOException {
        windowLength = 0;
        overwrites = null;
        Overwrites found = Overwrites.beside(path);
        if (found != null && (header == null || header.identity() == found.identity)) {
            long seen = length;
            length = file.length();
            Head mark = headAt(found.markOffset);
            boolean counts = mark != null
                    && mark.salt() == (int) found.identity
                    && mark.operation() == found.operation
                    && isIntact(found.markOffset, mark);
            overwrites = counts ? found : null;
            length = seen;
            windowLength = 0;
        }
    }

    @Nullable
    Overwrites overwrites() {
        return overwrites;
    }

    /** Returns null if there is no such file. */
    public static @Nullable JournalReader open(Path path) throws IOException {
        UninterruptibleFile file;
        try {
            file = new UninterruptibleFile(path, StandardOpenOption.READ);
        } catch (NoSuchFileException e) {
            return null;
        }

        try {
            return new JournalReader(path, file);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    /** The space's name as the header gives it, unverified. */
    public String name() {
        return Header.name(headerBytes);
    }

    long length() {
        return length;
    }

    Header header() {
        if (header == null) {
            throw damaged(length == 0 ? "it is empty" : "its header is unreadable");
        }
        if (header.version() != JournalFormat.VERSION) {
            throw JournalFormat.newerFormat(path, header.version(), JournalFormat.VERSION);
        }
        return header;
    }

    Mark start() {
        return new Mark(header().identity(), headerBytes.length, null);
    }

    /** Whether a place that was read earlier is still part of this file. */
    boolean holds(Mark mark) throws IOException {
        Head last = mark.last();
        Head now = last == null ? null : headAt(mark.offset() - last.frameLength());
        return mark.identity() == header().identity() && (last == null || (now != null && now.isSameFrameAs(last)));
    }

    /** Verifies the frames after a place and returns the end of the last whole batch. Throws if there is damage. */
    Mark verify(Mark from) throws IOException {
        Mark whole = from;
        Mark at = from;
        for (Head head = intactAfter(at); head != null; head = intactAfter(at)) {
            at = at.after(head);
            if (head.endsBatch()) {
                whole = at;
            }
        }
        if (at.offset() >= forced()) {
            return whole;
        }
        Head head = next(at);
        long needed = at.offset() + (head == null ? JournalFormat.FRAME_HEAD : head.frameLength());
        throw needed <= length ? unreadable(at.sequence() + 1, at.offset()) : cutShort();
    }

    private @Nullable Head intactAfter(Mark at) throws IOException {
        for (int look = 1; ; look++) {
            Head head = next(at);
            if (head != null && isIntact(at.offset(), head)) {
                return head;
            }
            if (look == LOOKS
                    || at.offset() + (head == null ? JournalFormat.FRAME_HEAD : head.frameLength()) > length) {
                return null;
            }
            lookAgain();
        }
    }

    private long forced() {
        return Math.max(header().forced(), header().checkpointEnd());
    }

    private StorageException cutShort() {
        return damaged("it ends at byte " + length + ", but " + forced() + " bytes were written");
    }

    /** Returns the journal's identity, or throws if the header or the file's length shows damage. */
    public long identity() {
        if (length < forced()) {
            throw cutShort();
        }
        return header().identity();
    }

    /** Whether the header is sound and says that this is another journal than the one that a place is in. */
    public boolean isOtherThan(JournalPosition place) {
        return header != null && header.identity() != place.identity();
    }

    /** Returns the first entry if it and the header are sound. */
    public Optional<JournalEntry> first() throws IOException {
        Head head = header == null ? null : next(start());
        return Optional.ofNullable(head == null ? null : entryAt(headerBytes.length, head));
    }

    /**
     * Emits verified entries up to a place, leaving out those up to a sequence number. Returns whether it passed the
     * mark of a purge.
     */
    boolean replay(Mark from, Mark to, long skipped, Consumer<JournalEntry> entries) throws IOException {
        boolean purged = false;
        int looks = 1;
        for (Mark at = from; at.offset() < to.offset(); ) {
            Head head = next(at);
            JournalEntry entry = head != null && head.sequence() > skipped ? entryAt(at.offset(), head) : null;
            if (head != null && (entry != null || head.sequence() <= skipped)) {
                Optional.ofNullable(entry).ifPresent(entries);
                purged |= JournalPosition.isPurge(head.operation());
                at = at.after(head);
                looks = 1;
            } else if (looks++ < LOOKS) {
                lookAgain();
            } else {
                throw new IOException("its writer took back a write while it was being read");
            }
        }
        return purged;
    }

    /**
     * Emits what was appended during a replay, until that holds no purge, and returns the new end. The replay may have
     * met such a purge's edits, which make sense only with all that follows up to its mark.
     */
    Mark replayLatePurges(Mark from, Consumer<JournalEntry> entries) throws IOException {
        Mark last = from;
        for (boolean purged = true; purged && file.length() > length; ) {
            length = file.length();
            lookAgain();
            Mark start = last;
            last = verify(start);
            purged = replay(start, last, 0, entries);
        }
        return last;
    }

    /** Returns the head of a frame that must be at an offset. */
    Head requireHead(long offset, long sequence) throws IOException {
        Head head = headAt(offset);
        if (head == null || head.salt() != (int) header().identity() || head.sequence() != sequence) {
            throw unreadable(sequence, offset);
        }
        return head;
    }

    JournalEntry requireEntry(long offset, Head head) throws IOException {
        JournalEntry entry = entryAt(offset, head);
        if (entry == null) {
            throw unreadable(head.sequence(), offset);
        }
        return entry;
    }

    private StorageException unreadable(long sequence, long offset) {
        return damaged("entry " + sequence + " at byte " + offset + " is unreadable");
    }

    /**
     * Returns one line for each fault. A torn tail that was never acknowledged is none.
     *
     * @param endCheck throws if the journal should not end at a place
     */
    public List<String> faults(Consumer<JournalPosition> endCheck) throws IOException {
        List<String> faults = new ArrayList<>();
        try {
            identity();
            endCheck.accept(verify(start()).position());

        } catch (StorageException e) {
            faults.add(requireNonNull(e.getMessage()));
            if (e.reason() == Reason.DAMAGED) {
                List<String> gaps = new ArrayList<>();
                salvage(entry -> {}, gaps::add);
                faults.addAll(gaps.size() > 1 ? gaps : List.of());
            }
        }
        return faults;
    }

    /** Emits every entry that is intact, wherever it lies, and a line for each gap. Returns the last entry's number. */
    public long salvage(Consumer<JournalEntry> entries, Consumer<String> gaps) throws IOException {
        long sound = header == null ? 0 : headerBytes.length;
        Integer salt = header == null ? null : (int) header.identity();
        long sequence = 0;
        long offset = sound;
        while (offset + JournalFormat.FRAME_HEAD <= length) {
            Head head = requireNonNull(headAt(offset));
            // Without a header, the first frame that has a sound body tells the salt.
            boolean plausible = salt == null ? head.length() > 0 : head.salt() == salt;
            if (plausible
                    && head.sequence() > sequence
                    && head.sequence() <= 1 + offset / JournalFormat.FRAME_HEAD
                    && isIntact(offset, head)) {
                salt = head.salt();
                sequence = head.sequence();
                noteGap(gaps, sound, offset);
                Optional.ofNullable(entryAt(offset, head)).ifPresent(entries);

                offset += head.frameLength();
                sound = offset;
            } else {
                offset++;
            }
        }
        noteGap(gaps, sound, length);
        return sequence;
    }

    private void noteGap(Consumer<String> gaps, long from, long to) {
        if (from < to) {
            gaps.accept("Bytes " + from + " to " + (to - 1) + " of " + path + " are unreadable.");
        }
    }

    /** Returns the head after a place if it is sound and next in sequence. */
    private @Nullable Head next(Mark at) throws IOException {
        Head head = headAt(at.offset());
        return head != null && head.salt() == (int) at.identity() && head.sequence() == at.sequence() + 1 ? head : null;
    }

    private @Nullable Head headAt(long offset) throws IOException {
        int at = show(offset, JournalFormat.FRAME_HEAD);
        return at < 0 ? null : Head.decode(window, at);
    }

    /** Returns a frame's entry if the very bytes that are returned are intact. */
    private @Nullable JournalEntry entryAt(long offset, Head head) throws IOException {
        long start = offset + JournalFormat.FRAME_HEAD;
        byte[] body = null;
        if (head.length() > WINDOW && isIntact(offset, head)) {
            body = new byte[head.length()];
            read(start, body, body.length);
        } else if (head.length() >= 0 && head.length() <= WINDOW) {
            int at = show(start, head.length());
            body = at < 0 ? null : Arrays.copyOfRange(window, at, at + head.length());
        }
        return body != null && JournalFormat.checksum(body, 0, body.length) == head.bodyChecksum()
                ? new JournalEntry(head.type(), body)
                : null;
    }

    /** Checks a body piece by piece, so that a wrong length allocates nothing. */
    private boolean isIntact(long offset, Head head) throws IOException {
        long end = offset + head.frameLength();
        if (head.length() < 0 || end > length) {
            return false;
        }
        CRC32C crc = new CRC32C();
        for (long from = offset + JournalFormat.FRAME_HEAD; from < end; from += WINDOW) {
            int count = (int) Math.min(WINDOW, end - from);
            int at = show(from, count);
            if (at < 0) {
                return false;
            }
            crc.update(window, at, count);
        }
        return (int) crc.getValue() == head.bodyChecksum();
    }

    /** Brings bytes into the window and returns their index there, or -1 if the file ends first. */
    private int show(long offset, int count) throws IOException {
        if (offset + count > length) {
            return -1;
        }
        if (offset < windowStart || offset + count > windowStart + windowLength) {
            int wanted = (int) Math.min(WINDOW, length - offset);
            if (window.length < wanted) {
                window = new byte[wanted];
            }
            windowStart = offset;
            windowLength = read(offset, window, wanted);
        }
        return offset + count > windowStart + windowLength ? -1 : (int) (offset - windowStart);
    }

    private int read(long offset, byte[] into, int wanted) throws IOException {
        int count = file.read(offset, into, wanted);
        if (file.wasReopened()) {
            byte[] start = new byte[JournalFormat.FORCED_OFFSET];
            file.read(0, start, start.length);
            if (!Arrays.equals(start, 0, start.length, headerBytes, 0, start.length)) {
                throw new IOException("it was replaced while it was being read");
            }
        }
        if (overwrites != null) {
            overwrites.layOver(offset, into, count);
        }
        return count;
    }

    private StorageException damaged(String fault) {
        return JournalFormat.damaged(path, "is damaged: " + fault);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
