package dev.larch.server.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.LarchException;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Node;
import dev.larch.importers.json.Fields;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.ById;
import dev.larch.server.remote.Failures;
import dev.larch.server.remote.QueryJson;
import dev.larch.server.remote.ResultJson;
import dev.larch.server.remote.YamlResource;
import io.modelcontextprotocol.json.McpJsonMapper;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tools of one space, as the protocol's JSON. {@code tools.yaml} holds what a model is told about them. */
public final class Tools {
    static final String SERVER = "larch";

    /** A model's context is small, so a recall or an expansion returns no more than it can use unless it asks. */
    private static final int DEFAULT_BUDGET = 4_000;

    private static final int MAX_SOURCES = 40;

    private final ObjectMapper mapper = new ObjectMapper();
    private final MemorySpace space;
    private final JsonNode manual = YamlResource.read(Tools.class, "tools.yaml");

    public Tools(MemorySpace space) {
        this.space = space;
    }

    static String version() {
        return Objects.requireNonNullElse(Tools.class.getPackage().getImplementationVersion(), "unreleased");
    }

    String instructions() {
        return manual.path("instructions").asText();
    }

    <T> List<T> definitions(McpJsonMapper json, Class<T> type) {
        return manual.path("tools")
                .propertyStream()
                .map(tool -> Json.object().put("name", tool.getKey()).<ObjectNode>setAll((ObjectNode) tool.getValue()))
                .map(tool -> json.convertValue(tool, type))
                .toList();
    }

    /** A failure is a result too, as the protocol asks, so that the model reads it and can try again. */
    JsonNode call(String tool, @Nullable Map<String, Object> arguments) {
        try {
            JsonNode answer = run(tool, arguments == null ? Json.object() : mapper.valueToTree(arguments));
            return result(Json.write(answer), false).set("structuredContent", answer);
        } catch (IllegalArgumentException | NoSuchElementException e) {
            return result(String.valueOf(e.getMessage()), true);
        } catch (LarchException e) {
            return result(Failures.describe(e), true);
        }
    }

    private static ObjectNode result(String text, boolean isError) {
        ObjectNode result = Json.object().put("isError", isError);
        result.putArray("content").addObject().put("type", "text").put("text", text);
        return result;
    }

    private JsonNode run(String tool, ObjectNode arguments) {
        List<String> known = manual.at("/tools/" + tool + "/inputSchema/properties")
                .propertyStream()
                .map(Map.Entry::getKey)
                .toList();
        if (tool.equals("recall") && !arguments.hasNonNull("budget")) {
            arguments.put("budget", DEFAULT_BUDGET);
        }
        Fields fields = Fields.of(arguments, "call", known);
        return switch (tool) {
            case "remember" -> receipt(ById.remember(space, arguments, fields));
            case "recall" -> recall(fields);
            case "expand" -> expand(ById.node(space, fields.requiredString("id")));
            case "update" -> receipt(ById.update(space, fields));
            case "forget" -> forget(fields.strings("ids"));
            default -> throw new IllegalStateException("tools.yaml has a tool without code: " + tool);
        };
    }

    private static JsonNode receipt(Memory memory) {
        return Json.object()
                .put("id", memory.id())
                .put("version", memory.version())
                .put("time", memory.time().toString());
    }

    /** The context would say again what the hits say. */
    private JsonNode recall(Fields fields) {
        return ResultJson.recall(space.recall(QueryJson.query(fields)), false)
                .remove(List.of("context", "tokens", "comparisons"));
    }

    private JsonNode expand(Node node) {
        ObjectNode json = ResultJson.node(node);
        List<Memory> sources = space.tree(node.tree())
                .sources(node.id())
                .limit(MAX_SOURCES + 1)
                .toList();
        return sources.size() <= MAX_SOURCES
                ? json.set("sources", Json.array(sources, ResultJson::brief))
                : json.set("children", Json.array(space.tree(node.tree()).children(node.id()), Tools::child));
    }

    private static JsonNode child(Node node) {
        return node.memory().isPresent()
                ? ResultJson.node(node).retain("id", "size", "memory")
                : ResultJson.node(node).retain("id", "label", "summary", "size");
    }

    /** Checks every id first: a model that mistyped one must not report that all were forgotten. */
    private JsonNode forget(List<String> ids) {
        ids.forEach(id -> ById.memory(space, id));
        return Json.object().set("forgotten", Json.strings(ById.forget(space, ids)));
    }
}
