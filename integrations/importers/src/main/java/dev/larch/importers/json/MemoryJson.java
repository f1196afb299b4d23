package dev.larch.importers.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.Feedback;
import dev.larch.Link;
import dev.larch.Memory;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The memory format. Reading what was written gives an equal memory. */
public final class MemoryJson {
    public static final List<String> FIELDS = List.of(
            "id",
            "text",
            "speaker",
            "time",
            "session",
            "metadata",
            "version",
            "key",
            "kind",
            "expires",
            "pinned",
            "searchable",
            "attachment",
            "mediaType",
            "tags",
            "links",
            "feedback",
            "vector",
            "payload",
            "history");

    private MemoryJson() {}

    /** Leaves out the fields that are absent or have their default. */
    public static ObjectNode write(Memory memory) {
        ObjectNode json = Json.object();
        putText(json, "id", memory.id());
        putText(json, "text", memory.text());
        putText(json, "speaker", memory.speaker());
        putText(json, "time", memory.hasTime() ? memory.time().toString() : "");
        putText(json, "session", memory.session());
        putItems(json, "metadata", node(memory.metadata()));
        writeLifecycle(memory, json);
        memory.attachment().ifPresent(uri -> json.put("attachment", uri.toString()));
        putText(json, "mediaType", memory.mediaType());
        putItems(json, "tags", Json.strings(memory.tags()));
        putItems(json, "links", Json.array(memory.links(), MemoryJson::writeLink));
        putItems(json, "feedback", Json.array(memory.feedback(), MemoryJson::writeFeedback));
        memory.vector().ifPresent(vector -> {
            ArrayNode values = json.putArray("vector");
            for (float value : vector) {
                values.add(value);
            }
        });
        memory.payload()
                .ifPresent(bytes -> json.put("payload", Base64.getEncoder().encodeToString(bytes)));
        putItems(json, "history", Json.array(memory.history(), MemoryJson::write));
        return json;
    }

    private static void writeLifecycle(Memory memory, ObjectNode json) {
        if (memory.version() != 1) {
            json.put("version", memory.version());
        }
        putText(json, "key", memory.key());
        putText(json, "kind", memory.kind() == Memory.Kind.EPISODIC ? "" : EnumNames.of(memory.kind()));
        memory.expires().ifPresent(time -> json.put("expires", time.toString()));
        if (memory.pinned()) {
            json.put("pinned", true);
        }
        if (!memory.searchable()) {
            json.put("searchable", false);
        }
    }

    private static ObjectNode writeLink(Link link) {
        ObjectNode json = Json.object().put("type", link.type()).put("target", link.target());
        return link.targetVersion() == 0 ? json : json.put("targetVersion", link.targetVersion());
    }

    private static ObjectNode writeFeedback(Feedback feedback) {
        return Json.object()
                .put("type", EnumNames.of(feedback.type()))
                .put("query", feedback.query())
                .put("time", feedback.time().toString());
    }

    /** Reads a memory, or throws an IllegalArgumentException that names the unknown or wrong field. */
    public static Memory read(JsonNode json) {
        Fields fields = Fields.of(json, "memory", FIELDS);
        Memory.Builder memory = Memory.builder();
        fields.name("id").ifPresent(memory::id);
        fields.string("text").ifPresent(memory::text);
        fields.name("speaker").ifPresent(memory::speaker);
        fields.time("time").ifPresent(memory::time);
        fields.name("session").ifPresent(memory::session);
        fields.object("metadata").ifPresent(metadata -> memory.metadata(map(metadata)));
        fields.integer("version").ifPresent(memory::version);
        fields.name("key").ifPresent(memory::key);
        fields.string("kind").ifPresent(kind -> memory.kind(EnumNames.parse(Memory.Kind.class, kind)));
        fields.time("expires").ifPresent(memory::expires);
        fields.bool("pinned").ifPresent(memory::pinned);
        fields.bool("searchable").ifPresent(memory::searchable);
        if (json.hasNonNull("attachment") || json.hasNonNull("mediaType")) {
            memory.attachment(uri(fields.requiredString("attachment")), fields.requiredString("mediaType"));
        }
        fields.vector("vector").ifPresent(memory::vector);
        fields.string("payload").ifPresent(payload -> memory.payload(bytes(payload)));
        return memory.tags(fields.strings("tags"))
                .links(fields.list("links", MemoryJson::readLink))
                .feedback(fields.list("feedback", MemoryJson::readFeedback))
                .history(fields.list("history", MemoryJson::read))
                .build();
    }

    private static Link readLink(JsonNode json) {
        Fields link = Fields.of(json, "link", List.of("type", "target", "targetVersion"));
        return Link.of(
                link.requiredString("type"),
                link.name("target").orElseThrow(() -> Fields.missing("target")),
                link.integer("targetVersion").orElse(0));
    }

    private static Feedback readFeedback(JsonNode json) {
        Fields feedback = Fields.of(json, "feedback", List.of("type", "query", "time"));
        return Feedback.of(
                EnumNames.parse(Feedback.Type.class, feedback.requiredString("type")),
                feedback.requiredString("query"),
                feedback.time("time").orElseThrow(() -> Fields.missing("time")));
    }

    private static URI uri(String text) {
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("\"attachment\" is not a URI: " + e.getReason() + ".", e);
        }
    }

    private static byte[] bytes(String base64) {
        try {
            return Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("\"payload\" is not Base64: " + e.getMessage() + ".", e);
        }
    }

    /** A JSON value as metadata holds it. */
    public static @Nullable Object value(JsonNode json) {
        if (json.isArray()) {
            List<@Nullable Object> items = new ArrayList<>();
            json.forEach(item -> items.add(value(item)));
            return items;
        }
        return switch (json.getNodeType()) {
            case OBJECT -> map(json);
            case NUMBER -> json.numberValue();
            case BOOLEAN -> json.booleanValue();
            default -> json.textValue();
        };
    }

    private static Map<String, @Nullable Object> map(JsonNode json) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        json.properties().forEach(field -> map.put(field.getKey(), value(field.getValue())));
        return map;
    }

    private static JsonNode node(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            ObjectNode object = Json.object();
            map.forEach((name, item) -> object.set(String.valueOf(name), node(item)));
            return object;
        }
        if (value instanceof List<?> items) {
            return Json.array(items, MemoryJson::node);
        }
        if (value instanceof Long whole) {
            return Json.NODES.numberNode(whole);
        }
        if (value instanceof Double fraction) {
            return Json.NODES.numberNode(fraction);
        }
        if (value instanceof BigDecimal exact) {
            return new DecimalNode(exact);
        }
        if (value instanceof Boolean truth) {
            return Json.NODES.booleanNode(truth);
        }
        return value == null ? Json.NODES.nullNode() : Json.NODES.textNode(value.toString());
    }

    public static void putText(ObjectNode json, String name, String text) {
        if (!text.isEmpty()) {
            json.put(name, text);
        }
    }

    public static void putItems(ObjectNode json, String name, JsonNode items) {
        if (!items.isEmpty()) {
            json.set(name, items);
        }
    }
}
