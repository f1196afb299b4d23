package dev.larch.internal.limit;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies metadata into immutable JSON values, within the limits on size and nesting. */
public final class JsonValues {
    private static final int SIZE_OF_A_VALUE = 8;

    private long size;

    private JsonValues() {}

    public static Map<String, @Nullable Object> copyOf(Map<String, ? extends @Nullable Object> metadata) {
        return metadata.isEmpty() ? Map.of() : new JsonValues().map(metadata, 1);
    }

    public static @Nullable Object copyOfValue(Object value) {
        return new JsonValues().value(value, 1);
    }

    /** Equality in which 2, 2.0 and 2.00 are one number. */
    public static boolean same(@Nullable Object a, @Nullable Object b) {
        if (a instanceof Number && b instanceof Number) {
            return new BigDecimal(a.toString()).compareTo(new BigDecimal(b.toString())) == 0;
        }
        return Objects.equals(a, b);
    }

    private Map<String, @Nullable Object> map(Map<?, ?> map, int depth) {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            if (!(entry.getKey() instanceof String name)) {
                throw Limits.refuse("The metadata has a name that is not a string.");
            }
            spend(name.length());
            copy.put(name, value(entry.getValue(), depth));
        }
        return Collections.unmodifiableMap(copy);
    }

    private @Nullable Object value(@Nullable Object value, int depth) {
        spend(SIZE_OF_A_VALUE);
        if (value == null || value instanceof Boolean) {
            return value;
        }
        if (value instanceof String text) {
            spend(text.length());
            return text;
        }
        if (value instanceof Number number) {
            return number(number);
        }
        Limits.range("metadata's depth of nesting", depth + 1, 1, Limits.NESTING);
        if (value instanceof Map<?, ?> map) {
            return map(map, depth + 1);
        }
        if (value instanceof Collection<?> items) {
            List<@Nullable Object> copy = new ArrayList<>();
            items.forEach(item -> copy.add(value(item, depth + 1)));
            return Collections.unmodifiableList(copy);
        }
        throw Limits.refuse(
                "The metadata holds a %s; expected a string, number, boolean, list or map.",
                value.getClass().getName());
    }

    /** Gives each number one form, so that a number that went through JSON and back is still equal. */
    private Number number(Number number) {
        if (number instanceof Long || number instanceof Integer || number instanceof Short || number instanceof Byte) {
            return number.longValue();
        }
        if (number instanceof BigInteger whole) {
            return whole.bitLength() < Long.SIZE ? Long.valueOf(whole.longValue()) : number(new BigDecimal(whole));
        }
        if (number instanceof BigDecimal exact) {
            spend(exact.precision());
            if (Math.abs((long) exact.scale()) > Limits.METADATA) {
                throw Limits.refuse("The metadata holds a number whose exponent is beyond %,d.", Limits.METADATA);
            }
            if (exact.scale() == 0 && exact.unscaledValue().bitLength() < Long.SIZE) {
                return exact.longValue();
            }
            double near = exact.doubleValue();
            return Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(exact) == 0
                    ? Double.valueOf(near)
                    : exact;
        }
        if (!Double.isFinite(number.doubleValue())) {
            throw Limits.refuse("The metadata holds %s; a number must be finite.", number);
        }
        return Double.valueOf(number.toString());
    }

    private void spend(int characters) {
        size += characters;
        if (size > Limits.METADATA) {
            throw Limits.refuse("The metadata is larger than its limit of %,d characters.", Limits.METADATA);
        }
    }
}
