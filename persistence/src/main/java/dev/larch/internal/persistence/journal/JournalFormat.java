package dev.larch.internal.persistence.journal;

import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a journal file: a header, then one frame per entry. Numbers are big-endian.
 *
 * <pre>
 * header   0  "LARCHJNL"                         frame   0  u32 length of the body
 *          8  u32 version                                4  u8  type, plus 128 if the batch goes on
 *         12  u64 identity                               5  u64 sequence number, from 1
 *         20  u64 end of the checkpoint                 13  u64 operation id
 *         28  u32 chars in the space's name             21  u32 CRC32C of the body
 *         32  u32 CRC32C of bytes 0-31 and the name     25  u32 CRC32C of bytes 0-24, xor the identity's low half
 *         36  u64 forced length                         29  the body
 *         44  u32 CRC32C of bytes 36-43
 *         48  the name, in UTF-16
 * </pre>
 *
 * <p>The forced length is rewritten after each force. It tells a torn tail, which lies beyond it and was never
 * acknowledged, from damage. The identity in a frame's checksum keeps a stale disk block, or a journal that someone
 * stored as a payload, from passing as a frame.
 */
public final class JournalFormat {
    static final int VERSION = 1;
    static final int FIXED_HEADER = 48;
    static final int FORCED_OFFSET = 36;
    static final int FRAME_HEAD = 29;
    public static final int MAX_NAME = 1 << 16;

    private static final long MAGIC = 0x4C41524348_4A4E4CL;
    private static final int NAME_LENGTH_OFFSET = 28;
    private static final int HEADER_CHECKSUM_OFFSET = 32;
    private static final int HEAD_CHECKSUM_OFFSET = 25;
    private static final int BATCH_GOES_ON = 128;

    private JournalFormat() {}

    /** A header. Its forced length is zero if those bytes were caught in the middle of a write. */
    record Header(int version, long identity, long checkpointEnd, long forced, String space) {
        static int length(String space) {
            return FIXED_HEADER + Character.BYTES * space.length();
        }

        /** Returns the whole header's length, given its fixed part. */
        static int length(byte[] fixed) {
            int chars = ByteBuffer.wrap(fixed).getInt(NAME_LENGTH_OFFSET);
            return FIXED_HEADER + Character.BYTES * (chars < 0 || chars > MAX_NAME ? 0 : chars);
        }

        /** Returns the name in a header's bytes, whether or not they are sound. */
        static String name(byte[] bytes) {
            return ByteBuffer.wrap(bytes).position(FIXED_HEADER).asCharBuffer().toString();
        }

        static @Nullable Header decode(byte[] bytes) {
            ByteBuffer in = ByteBuffer.wrap(bytes);
            if (in.getLong() != MAGIC || in.getInt(HEADER_CHECKSUM_OFFSET) != checksumOf(bytes)) {
                return null;
            }
            boolean forcedIsSound = in.getInt(FORCED_OFFSET + Long.BYTES) == checksum(bytes, FORCED_OFFSET, Long.BYTES);
            long forced = forcedIsSound ? in.getLong(FORCED_OFFSET) : 0;
            return new Header(in.getInt(), in.getLong(), in.getLong(), forced, name(bytes));
        }

        byte[] encode() {
            ByteBuffer out = ByteBuffer.allocate(length(space));
            out.putLong(MAGIC).putInt(version).putLong(identity).putLong(checkpointEnd);
            out.putInt(space.length()).putInt(0).put(encodeForced(forced));
            out.asCharBuffer().put(space);
            return out.putInt(HEADER_CHECKSUM_OFFSET, checksumOf(out.array())).array();
        }

        private static int checksumOf(byte[] bytes) {
            CRC32C crc = new CRC32C();
            crc.update(bytes, 0, HEADER_CHECKSUM_OFFSET);
            crc.update(bytes, FIXED_HEADER, bytes.length - FIXED_HEADER);
            return (int) crc.getValue();
        }
    }

    /**
     * The head of a frame.
     *
     * @param salt the low half of the journal's identity if the head is sound, and any other number if not
     */
    record Head(int length, int type, boolean endsBatch, long sequence, long operation, int bodyChecksum, int salt) {
        static Head decode(byte[] bytes, int offset) {
            ByteBuffer in = ByteBuffer.wrap(bytes, offset, FRAME_HEAD);
            int length = in.getInt();
            int flags = Byte.toUnsignedInt(in.get());
            return new Head(
                    length,
                    flags % BATCH_GOES_ON,
                    flags < BATCH_GOES_ON,
                    in.getLong(),
                    in.getLong(),
                    in.getInt(),
                    in.getInt() ^ checksum(bytes, offset, HEAD_CHECKSUM_OFFSET));
        }

        void encode(ByteBuffer out) {
            if (type < 0 || type >= BATCH_GOES_ON) {
                throw new IllegalArgumentException("An entry's type must be from 0 to 127, but it is " + type);
            }
            int start = out.position();
            out.putInt(length).put((byte) (endsBatch ? type : type + BATCH_GOES_ON));
            out.putLong(sequence).putLong(operation).putInt(bodyChecksum);
            out.putInt(checksum(out.array(), out.arrayOffset() + start, HEAD_CHECKSUM_OFFSET) ^ salt);
        }

        /** A redaction changes only a frame's type and body. */
        boolean isSameFrameAs(Head other) {
            return length == other.length
                    && sequence == other.sequence
                    && operation == other.operation
                    && salt == other.salt;
        }

        long frameLength() {
            return FRAME_HEAD + (long) length;
        }
    }

    /** The place after a frame, or after the header if {@code last} is null. */
    record Mark(long identity, long offset, @Nullable Head last) {
        static final Mark NONE = new Mark(0, 0, null);

        Mark after(Head head) {
            return new Mark(identity, offset + head.frameLength(), head);
        }

        long sequence() {
            return last == null ? 0 : last.sequence();
        }

        JournalPosition position() {
            return new JournalPosition(identity, sequence());
        }
    }

    /** The refusal of a file or a store that this version cannot read. */
    public static StorageException newerFormat(Path path, int version, int known) {
        return new StorageException(
                Reason.NEWER_FORMAT,
                path + " has format " + version + ", but this version of Larch reads format " + known
                        + ". It was left untouched. Use a newer Larch.");
    }

    /** The refusal of a journal that lacks something, which {@code fault} says as in "is missing". */
    public static StorageException damaged(Path path, String fault) {
        return new StorageException(
                Reason.DAMAGED,
                "The journal " + path + " " + fault
                        + ". Run repair on this space to save all that its files still hold, or restore a backup.");
    }

    static byte[] encodeForced(long forced) {
        ByteBuffer out = ByteBuffer.allocate(Long.BYTES + Integer.BYTES).putLong(forced);
        return out.putInt(checksum(out.array(), 0, Long.BYTES)).array();
    }

    /** The CRC32C of some bytes. */
    public static int checksum(byte[] bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }
}
