package dev.larch.internal.entry;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.Consumer;

/**
 * Writes the values that entries are made of, little-endian.
 *
 * <pre>
 * count    unsigned LEB128
 * text     count (bytes * 2 + wide), then UTF-8; or UTF-16 if wide, which only a text with a lone surrogate is
 * time     long seconds since the epoch, count nanoseconds
 * bytes    count, then the bytes
 * vector   count, then float32 values
 * list     count, then the items
 * </pre>
 */
public final class Out {
    private ByteBuffer buffer = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            int capacity = Math.max(2 * buffer.capacity(), buffer.position() + bytes);
            buffer =
                    ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(buffer.flip());
        }
        return buffer;
    }

    public Out count(int value) {
        ByteBuffer target = room(5);
        for (; (value & ~0x7f) != 0; value >>>= 7) {
            target.put((byte) (value | 0x80));
        }
        target.put((byte) value);
        return this;
    }

    /** A number that is short if it is near zero, on either side. */
    public Out signed(int value) {
        return count(value << 1 ^ value >> 31);
    }

    public Out flag(boolean value) {
        return count(value ? 1 : 0);
    }

    public Out int64(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    public Out float64(double value) {
        return int64(Double.doubleToLongBits(value));
    }

    public Out time(Instant time) {
        return int64(time.getEpochSecond()).count(time.getNano());
    }

    public Out text(String text) {
        if (hasLoneSurrogate(text)) {
            count(text.length() * 4 + 1);
            text.chars().forEach(c -> room(Character.BYTES).putChar((char) c));
        } else {
            byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
            count(utf8.length * 2).room(utf8.length).put(utf8);
        }
        return this;
    }

    private static boolean hasLoneSurrogate(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && Character.isBmpCodePoint(text.codePointAt(i++))) {
                return true;
            }
        }
        return false;
    }

    public Out bytes(byte[] bytes) {
        count(bytes.length).room(bytes.length).put(bytes);
        return this;
    }

    public Out vector(float[] vector) {
        ByteBuffer target = count(vector.length).room(vector.length * Float.BYTES);
        target.asFloatBuffer().put(vector);
        target.position(target.position() + vector.length * Float.BYTES);
        return this;
    }

    public <T> Out list(Collection<T> items, Consumer<T> writer) {
        count(items.size());
        items.forEach(writer);
        return this;
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffer is allocated here, with no offset.
    public byte[] toBytes() {
        return Arrays.copyOf(buffer.array(), buffer.position());
    }
}
