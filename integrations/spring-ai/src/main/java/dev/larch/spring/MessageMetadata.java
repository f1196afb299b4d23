package dev.larch.spring;

import dev.larch.adapters.TypedMetadata;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AbstractMessage;

/**
 * A message's metadata as JSON values. Providers keep there what they want back with the history, such as reasoning and
 * signatures, some of it as bytes. Their own objects cannot be rebuilt, and are left out.
 */
final class MessageMetadata {
    private static final String BYTES = "$bytes";
    private static final int DEEPEST = 32;

    private MessageMetadata() {}

    static Map<String, Object> write(Map<String, Object> metadata) {
        Map<String, Object> json = entries(metadata, value -> toJson(value, 1));
        json.remove(AbstractMessage.MESSAGE_TYPE);
        return json;
    }

    static Map<String, Object> read(Map<String, Object> json) {
        return entries(json, value -> Optional.of(fromJson(value)));
    }

    private static Optional<Object> toJson(@Nullable Object value, int depth) {
        if (value == null || depth > DEEPEST) {
            return Optional.empty();
        }
        if (value instanceof byte[] bytes) {
            return Optional.of(Map.of(BYTES, Base64.getEncoder().encodeToString(bytes)));
        }
        if (value instanceof Map<?, ?> map) {
            return Optional.of(entries(map, item -> toJson(item, depth + 1)));
        }
        if (value instanceof Collection<?> items) {
            return Optional.of(items.stream()
                    .flatMap(item -> toJson(item, depth + 1).stream())
                    .toList());
        }
        return Optional.of(TypedMetadata.toJson(value))
                .filter(json -> json instanceof String || json instanceof Number || json instanceof Boolean);
    }

    private static Object fromJson(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.get(BYTES) instanceof String base64
                    ? Base64.getDecoder().decode(base64)
                    : entries(map, item -> Optional.of(fromJson(item)));
        }
        return value instanceof List<?> items
                ? items.stream().map(MessageMetadata::fromJson).toList()
                : value;
    }

    private static Map<String, Object> entries(Map<?, ?> map, Function<Object, Optional<Object>> convert) {
        Map<String, Object> converted = new TreeMap<>();
        map.forEach((name, value) -> convert.apply(value).ifPresent(json -> converted.put(String.valueOf(name), json)));
        return converted;
    }
}
