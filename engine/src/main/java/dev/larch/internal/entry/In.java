package dev.larch.internal.entry;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads what {@link Out} wrote. A length is checked against the bytes that are left before anything is allocated. */
public final class In {
    private final byte[] bytes;
    private final ByteBuffer buffer;

    public In(byte[] bytes) {
        this.bytes = bytes;
        this.buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    public int count() {
        int value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            byte next = buffer.get();
            value |= (next & 0x7f) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new IllegalArgumentException("a number has more than five bytes");
    }

    private int fitting(int items, int bytesEach) {
        if (items < 0 || items > buffer.remaining() / bytesEach) {
            throw new IllegalArgumentException("a length of " + items + " runs past the end");
        }
        return items;
    }

    private int skip(int length) {
        int start = buffer.position();
        buffer.position(start + length);
        return start;
    }

    public int signed() {
        int folded = count();
        return folded >>> 1 ^ -(folded & 1);
    }

    public boolean flag() {
        return count() != 0;
    }

    public long int64() {
        return buffer.getLong();
    }

    public double float64() {
        return buffer.getDouble();
    }

    public Instant time() {
        return Instant.ofEpochSecond(int64(), count());
    }

    public String text() {
        int header = count();
        int length = fitting(header >>> 1, 1);
        if ((header & 1) == 0) {
            return new String(bytes, skip(length), length, StandardCharsets.UTF_8);
        }
        return buffer.slice(skip(length), length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asCharBuffer()
                .toString();
    }

    public byte[] bytes() {
        byte[] value = new byte[fitting(count(), 1)];
        buffer.get(value);
        return value;
    }

    public float[] vector() {
        float[] vector = new float[fitting(count(), Float.BYTES)];
        buffer.asFloatBuffer().get(vector);
        skip(vector.length * Float.BYTES);
        return vector;
    }

    public <T> List<T> list(Supplier<T> reader) {
        List<T> items = new ArrayList<>();
        for (int left = fitting(count(), 1); left > 0; left--) {
            items.add(reader.get());
        }
        return items;
    }
}
