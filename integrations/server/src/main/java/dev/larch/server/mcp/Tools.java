package dev.larch.server.mcp;

import static java.util.Map.entry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Node;
import dev.larch.Query;
import dev.larch.TreeView;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.ById;
import dev.larch.server.remote.ForgetRequest;
import dev.larch.server.remote.ProfileJson;
import dev.larch.server.remote.QueryJson;
import dev.larch.server.remote.ResultJson;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What each tool does. {@code tools.yaml} holds what a model is told about it, and whether it only reads. */
final class Tools {
    static final Map<String, Function<ToolCall, JsonNode>> ALL = Map.ofEntries(
            entry("remember", call -> receipt(ById.remember(call.space(), call.arguments(), call.fields()))),
            entry("recall", Tools::recall),
            entry("expand", Tools::expand),
            entry("update", call -> receipt(ById.update(call.space(), call.fields()))),
            entry("profile", call -> ProfileJson.profile(call.space().profile())),
            entry("edit_profile", call -> ProfileJson.edit(call.space().profile(), call.fields())),
            entry("forget", Tools::forget));

    /** A model's context is small, so a recall or an expansion returns no more than it can use unless it asks. */
    private static final int DEFAULT_BUDGET = 4_000;

    private static final int MAX_SOURCES = 40;
    private static final int MAX_IDS = 1_000;
    private static final int EXCERPT = 300;

    private Tools() {}

    private static JsonNode receipt(Memory memory) {
        return Json.object()
                .put("id", memory.id())
                .put("version", memory.version())
                .put("time", memory.time().toString());
    }

    /** The context would say again what the hits say. */
    private static JsonNode recall(ToolCall call) {
        if (!call.arguments().hasNonNull("budget")) {
            call.arguments().put("budget", DEFAULT_BUDGET);
        }
        Query query = QueryJson.query(call.fields(), call.also());
        return ProfileJson.recall(query, call.space().recall(query), false)
                .remove(List.of("context", "instructions", "background", "tokens", "comparisons"));
    }

    private static JsonNode expand(ToolCall call) {
        MemorySpace space = call.fields().string("space").map(call::spaceNamed).orElse(call.space());
        Node node = ById.node(space, call.fields().requiredString("id"));
        TreeView tree = space.tree(node.tree());
        ObjectNode json = ResultJson.node(node);
        List<Memory> sources = tree.sources(node.id()).limit(MAX_SOURCES + 1).toList();
        return sources.size() <= MAX_SOURCES
                ? json.set("sources", Json.array(sources, ResultJson::brief))
                : json.set("children", Json.array(parts(tree, node), Tools::child));
    }

    /** A year with one month has that month's parts, which saves a model a call. */
    private static List<Node> parts(TreeView tree, Node node) {
        List<Node> children = tree.children(node.id());
        return children.size() == 1 && children.get(0).childCount() > 0 ? parts(tree, children.get(0)) : children;
    }

    private static JsonNode child(Node node) {
        return node.memory().isPresent()
                ? ResultJson.node(node).retain("id", "size", "memory")
                : ResultJson.node(node).retain("id", "label", "summary", "size");
    }

    /** All or none: a model that mistyped one id must not report that all were forgotten. */
    private static JsonNode forget(ToolCall call) {
        ObjectNode json = ForgetRequest.of(call.fields()).allOrNone(call.space());
        String list = json.has("wouldForget") ? "wouldForget" : "forgotten";
        json.put("count", json.path(list).size());
        json.set(list, Json.array(json.path(list).valueStream().limit(MAX_IDS).toList(), id -> id));
        json.path("memories")
                .forEach(memory -> ((ObjectNode) memory)
                        .put("text", DisplayText.cut(memory.path("text").asText(), EXCERPT)));
        return json;
    }
}
