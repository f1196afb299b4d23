package dev.larch.internal.filter;

import dev.larch.Memory;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/**
 * The numbers under which a memory's fields are indexed: 64 bits of the SHA-256 of a field and its value. So a value
 * takes the same room however long it is, and nobody can make up one that passes for another's.
 */
public final class FieldKeys {
    private FieldKeys() {}

    public static LongList of(Memory memory) {
        LongList keys = LongArrayList.of(speaker(memory.speaker()), session(memory.session()), kind(memory.kind()));
        memory.tags().forEach(tag -> keys.add(tag(tag)));
        memory.metadata().forEach((name, value) -> {
            if (value != null) {
                keys.add(metadata(name, value));
            }
        });
        return keys;
    }

    public static long speaker(String name) {
        return hash('s', "", name);
    }

    public static long session(String name) {
        return hash('c', "", name);
    }

    static long kind(Memory.Kind kind) {
        return hash('k', "", kind.name());
    }

    static long tag(String tag) {
        return hash('t', "", tag);
    }

    /** Values that are the same have one key. Others may share it unless it {@link #identifies} them. */
    static long metadata(String name, Object value) {
        if (value instanceof String text) {
            return hash('T', name, text);
        }
        if (value instanceof Boolean) {
            return hash('B', name, value.toString());
        }
        if (value instanceof Number) {
            return hash(
                    identifies(value) ? 'N' : 'R',
                    name,
                    rounded(value).stripTrailingZeros().toString());
        }
        return hash('C', name, Integer.toString(value.hashCode()));
    }

    /** False for a list, a map, and a number of more than 34 digits. */
    static boolean identifies(Object value) {
        return value instanceof BigDecimal exact
                ? rounded(exact).compareTo(exact) == 0
                : value instanceof String || value instanceof Boolean || value instanceof Number;
    }

    private static BigDecimal rounded(Object number) {
        return new BigDecimal(number.toString(), MathContext.DECIMAL128);
    }

    /** Of the characters as they are, since UTF-8 would make all lone surrogates one. */
    private static long hash(char field, String name, String value) {
        byte[] bytes = new byte[Integer.BYTES + Character.BYTES * (1 + name.length() + value.length())];
        ByteBuffer.wrap(bytes)
                .putInt(name.length())
                .asCharBuffer()
                .put(field)
                .put(name)
                .put(value);
        try {
            return ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(bytes))
                    .getLong();
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }
}
