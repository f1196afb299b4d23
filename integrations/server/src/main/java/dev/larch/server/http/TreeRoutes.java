package dev.larch.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.Node;
import dev.larch.Tree;
import dev.larch.TreeView;
import dev.larch.importers.json.EnumNames;
import dev.larch.server.remote.ById;
import dev.larch.server.remote.ResultJson;
import java.util.List;
import java.util.NoSuchElementException;

/** What the routes under {@code /api/tree} answer. */
final class TreeRoutes {
    /** Counting takes time in proportion to a node's size, so it is done on request. */
    static final String MEMORY_COUNT = "memoryCount";

    private TreeRoutes() {}

    static JsonNode root(RouteCall call) {
        Tree tree = EnumNames.parse(Tree.class, call.requiredParameter("tree"));
        return json(call, call.space().tree(tree).root());
    }

    static JsonNode node(RouteCall call) {
        return json(call, named(call));
    }

    static JsonNode children(RouteCall call) {
        Node node = named(call);
        List<Node> children = call.space().tree(node.tree()).children(node.id());
        return Paging.byPosition(call, "children", children.stream(), child -> json(call, child));
    }

    static JsonNode sources(RouteCall call) {
        Node node = named(call);
        TreeView tree = call.space().tree(node.tree());
        return Paging.byTime(call, (cursor, limit) -> tree.sources(node.id(), cursor, limit));
    }

    private static Node named(RouteCall call) {
        return ById.node(call.space(), call.requiredParameter("id"));
    }

    private static JsonNode json(RouteCall call, Node node) {
        ObjectNode json = ResultJson.node(node);
        return call.flag(MEMORY_COUNT) ? json.put(MEMORY_COUNT, memoryCount(call, node)) : json;
    }

    private static int memoryCount(RouteCall call, Node node) {
        try {
            return call.space().tree(node.tree()).memoryCount(node.id());
        } catch (NoSuchElementException regroupedSinceItWasRead) {
            return 0;
        }
    }
}
