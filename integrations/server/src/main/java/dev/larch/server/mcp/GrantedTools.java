package dev.larch.server.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.LarchException;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.importers.json.Fields;
import dev.larch.importers.json.Json;
import dev.larch.server.access.Access;
import dev.larch.server.access.AccessDenied;
import dev.larch.server.access.GrantedStore;
import dev.larch.server.remote.Failures;
import dev.larch.server.remote.YamlResource;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;

/**
 * The tools as one client has them. Whoever set the client up chose its spaces; no argument names another, since a
 * model may be talked into passing any.
 */
public final class GrantedTools {
    private static final JsonNode MANUAL = YamlResource.read(Tools.class, "tools.yaml");

    private final GrantedStore store;
    private final String space;
    private final List<MemorySpace> also;

    /** Refuses a client that may not even read its spaces. */
    public GrantedTools(GrantedStore store, String space, List<String> also) {
        this.store = store;
        this.space = store.space(Access.READ, space).name();
        // A client that names too many is refused now, and not at each recall.
        Query.builder("any").also(also.toArray(String[]::new));
        this.also = also.stream().map(name -> store.space(Access.READ, name)).toList();
    }

    public static List<String> names() {
        return namesIn(MANUAL.path("tools"));
    }

    static boolean exists(String tool) {
        return MANUAL.path("tools").has(tool);
    }

    String instructions() {
        String own = MANUAL.path("instructions").asText();
        return also.isEmpty()
                ? own
                : own + " " + MANUAL.path("withFurtherSpaces").asText().formatted(space);
    }

    /** What a client is told and what is enforced are one line of {@code tools.yaml}. Without it, a tool writes. */
    private static Access access(String tool) {
        return definition(tool).at("/annotations/readOnlyHint").asBoolean() ? Access.READ : Access.WRITE;
    }

    private static ObjectNode definition(String tool) {
        return (ObjectNode) MANUAL.path("tools").path(tool);
    }

    JsonNode definitions() {
        List<String> allowed = names().stream()
                .filter(tool -> store.grant().allows(access(tool), space))
                .toList();
        return Json.array(allowed, tool -> Json.object().put("name", tool).setAll(definition(tool)));
    }

    /** A failure is a result too, as the protocol asks, so that the model reads it and can try again. */
    ObjectNode call(String tool, ObjectNode arguments) {
        try {
            MemorySpace granted = store.space(access(tool), space);
            Fields fields =
                    Fields.of(arguments, "call", namesIn(definition(tool).at("/inputSchema/properties")));
            JsonNode answer =
                    Objects.requireNonNull(Tools.ALL.get(tool)).apply(new ToolCall(granted, also, arguments, fields));
            return result(Json.write(answer), false).set("structuredContent", answer);
        } catch (IllegalArgumentException | NoSuchElementException | AccessDenied e) {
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

    private static List<String> namesIn(JsonNode object) {
        return object.propertyStream().map(Map.Entry::getKey).toList();
    }
}
