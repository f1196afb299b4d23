package dev.larch.adapters;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.larch.Memory;
import java.net.URI;
import java.time.Instant;
import java.time.temporal.TemporalAccessor;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a framework's metadata as a memory's JSON values, where Larch's own filters and exports see it, and gives three
 * Java types back that JSON lacks.
 *
 * <p>Those are noted in the payload: {@code types:}, then one letter for each name in sorted order. {@code i} is an
 * Integer, {@code f} a Float, {@code u} a UUID and {@code -} anything else.
 */
public final class TypedMetadata {
    private static final String PREFIX = "types:";
    private static final Map<Class<?>, Character> LETTERS =
            Map.of(Integer.class, 'i', Float.class, 'f', UUID.class, 'u');
    private static final char PLAIN = '-';

    private TypedMetadata() {}

    public static Memory.Builder write(Memory.Builder memory, Map<String, Object> metadata) {
        Map<String, Object> values = new LinkedHashMap<>();
        StringBuilder letters = new StringBuilder();
        new TreeMap<>(metadata).forEach((name, value) -> {
            values.put(name, toJson(value));
            letters.append(LETTERS.getOrDefault(value.getClass(), PLAIN));
        });
        boolean plain = letters.chars().allMatch(letter -> letter == PLAIN);
        return memory.metadata(values).payload(plain ? null : (PREFIX + letters).getBytes(US_ASCII));
    }

    /** The metadata without its nulls, which neither framework allows. */
    public static Map<String, Object> read(Memory memory) {
        Map<String, @Nullable Object> values = new TreeMap<>(memory.metadata());
        String letters = memory.payload()
                .filter(payload -> payload.length == PREFIX.length() + values.size())
                .map(payload -> new String(payload, US_ASCII))
                .filter(payload -> payload.startsWith(PREFIX))
                .orElse("");
        Map<String, Object> typed = new LinkedHashMap<>();
        int at = PREFIX.length();
        for (Map.Entry<String, @Nullable Object> entry : values.entrySet()) {
            Object value = entry.getValue();
            if (value != null) {
                typed.put(entry.getKey(), letters.isEmpty() ? value : fromJson(value, letters.charAt(at)));
            }
            at++;
        }
        return typed;
    }

    /** Values that are usually written as text become that text; a date's sorts in time order. */
    @SuppressWarnings("JavaUtilDate") // Spring AI's filters take one.
    public static Object toJson(Object value) {
        if (value instanceof Date date) {
            return Instant.ofEpochMilli(date.getTime()).toString();
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        return value instanceof UUID || value instanceof TemporalAccessor || value instanceof URI
                ? value.toString()
                : value;
    }

    /** A value that was edited through Larch's own API may no longer be of the noted type. */
    private static Object fromJson(Object value, char letter) {
        if (letter == 'i' && value instanceof Long whole && whole == whole.intValue()) {
            return whole.intValue();
        }
        if (letter == 'f' && value instanceof Double) {
            return Float.valueOf(value.toString());
        }
        if (letter == 'u'
                && value instanceof String text
                && text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){4}\\p{XDigit}{8}")) {
            return UUID.fromString(text);
        }
        return value;
    }
}
