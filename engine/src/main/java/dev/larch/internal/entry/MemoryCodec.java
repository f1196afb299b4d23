package dev.larch.internal.entry;

import dev.larch.Memory;
import dev.larch.internal.limit.Limits;
import java.math.BigDecimal;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of a memory, without its links, feedback and history.
 *
 * <pre>
 * text text, text id, count version, time time, text speaker, text session, text key,
 * count kind (0 episodic, 1 semantic, 2 procedural), list of text tags, map metadata, count flags,
 * then by flag: time expires, bytes payload, vector vector, text URI and text media type
 *
 * map     list of (text name, value)
 * value   count type, then: 0 null, 1 false, 2 true, 3 long, 4 double, 5 decimal as text, 6 text, 7 list, 8 map
 * </pre>
 */
public final class MemoryCodec {
    private static final int SEARCHABLE = 1;
    private static final int PINNED = 2;
    private static final int EXPIRES = 4;
    private static final int PAYLOAD = 8;
    private static final int VECTOR = 16;
    private static final int ATTACHMENT = 32;

    private static final List<Memory.Kind> KINDS =
            List.of(Memory.Kind.EPISODIC, Memory.Kind.SEMANTIC, Memory.Kind.PROCEDURAL);

    private MemoryCodec() {}

    public static Out write(Out out, Memory memory) {
        out.text(memory.text()).text(memory.id()).count(memory.version()).time(memory.time());
        out.text(memory.speaker()).text(memory.session()).text(memory.key());
        out.count(KINDS.indexOf(memory.kind())).list(memory.tags(), out::text);
        writeMap(out, memory.metadata());
        var payload = memory.payload();
        var vector = memory.vector();
        out.count((memory.searchable() ? SEARCHABLE : 0)
                | (memory.pinned() ? PINNED : 0)
                | (memory.expires().isPresent() ? EXPIRES : 0)
                | (payload.isPresent() ? PAYLOAD : 0)
                | (vector.isPresent() ? VECTOR : 0)
                | (memory.attachment().isPresent() ? ATTACHMENT : 0));
        memory.expires().ifPresent(out::time);
        payload.ifPresent(out::bytes);
        vector.ifPresent(out::vector);
        memory.attachment().ifPresent(uri -> out.text(uri.toString()).text(memory.mediaType()));
        return out;
    }

    public static Memory.Builder read(In in) {
        Memory.Builder memory = Memory.builder().text(in.text()).id(in.text());
        memory.version(in.count()).time(in.time());
        memory.speaker(in.text()).session(in.text()).key(in.text());
        memory.kind(KINDS.get(in.count())).tags(in.list(in::text)).metadata(readMap(in, 1));
        int flags = in.count();
        memory.searchable((flags & SEARCHABLE) != 0).pinned((flags & PINNED) != 0);
        memory.expires((flags & EXPIRES) != 0 ? in.time() : null);
        memory.payload((flags & PAYLOAD) != 0 ? in.bytes() : null);
        memory.vector((flags & VECTOR) != 0 ? in.vector() : null);
        return (flags & ATTACHMENT) != 0 ? memory.attachment(URI.create(in.text()), in.text()) : memory;
    }

    /** Reads the text alone, which comes first. */
    public static String readText(In in) {
        return in.text();
    }

    private static void writeMap(Out out, Map<?, ?> map) {
        out.list(map.entrySet(), entry -> writeValue(out.text((String) entry.getKey()), entry.getValue()));
    }

    private static void writeValue(Out out, @Nullable Object value) {
        if (value == null) {
            out.count(0);
        } else if (value instanceof Boolean truth) {
            out.count(truth ? 2 : 1);
        } else if (value instanceof Long whole) {
            out.count(3).int64(whole);
        } else if (value instanceof Double real) {
            out.count(4).float64(real);
        } else if (value instanceof BigDecimal exact) {
            out.count(5).text(exact.toString());
        } else if (value instanceof String text) {
            out.count(6).text(text);
        } else if (value instanceof List<?> items) {
            out.count(7).list(items, item -> writeValue(out, item));
        } else {
            writeMap(out.count(8), (Map<?, ?>) value);
        }
    }

    private static Map<String, @Nullable Object> readMap(In in, int depth) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int left = in.count(); left > 0; left--) {
            map.put(in.text(), readValue(in, depth));
        }
        return map;
    }

    @SuppressWarnings("NullAway") // It cannot see that these lists may hold null.
    private static @Nullable Object readValue(In in, int depth) {
        Limits.range("metadata's depth of nesting", depth, 1, Limits.NESTING);
        int type = in.count();
        return switch (type) {
            case 0 -> null;
            case 1, 2 -> type == 2;
            case 3 -> in.int64();
            case 4 -> in.float64();
            case 5 -> new BigDecimal(in.text());
            case 6 -> in.text();
            case 7 -> in.list(() -> readValue(in, depth + 1));
            case 8 -> readMap(in, depth + 1);
            default -> throw new IllegalArgumentException("a metadata value has the unknown type " + type);
        };
    }
}
