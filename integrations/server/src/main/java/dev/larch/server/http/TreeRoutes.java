package dev.larch.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.Node;
import dev.larch.Tree;
import dev.larch.TreeView;
import dev.larch.importers.json.EnumNames;
import dev.larch.server.remote.ById;
import dev.larch.server.remote.ResultJson;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.stream.Stream;

/** What the routes under {@code /api/tree} answer. */
final class TreeRoutes {
    /** Counting takes time in proportion to a node's size, so it is done on request. */
    static final String MEMORY_COUNT = "memoryCount";

    private static final List<ChronoUnit> PERIODS =
            List.of(ChronoUnit.DAYS, ChronoUnit.WEEKS, ChronoUnit.MONTHS, ChronoUnit.YEARS);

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

    /** The time tree's periods of one length, in order: all of them, or those under a node. */
    static JsonNode periods(RouteCall call) {
        String name = call.requiredParameter("unit");
        ChronoUnit unit = PERIODS.stream()
                .filter(known -> EnumNames.of(known).equals(name))
                .findFirst()
                .orElseThrow(
                        () -> new Problem(400, "\"unit\" is \"" + name + "\"; expected days, weeks, months or years."));
        TreeView tree = call.space().tree(Tree.TIME);
        Node top = call.parameter("id").isPresent() ? named(call) : tree.root();
        if (top.tree() != Tree.TIME) {
            throw new Problem(400, "The id is \"" + top.id() + "\"; expected a node of the time tree.");
        }
        List<String> bulk = call.flag("brief") ? List.of("summary", "quoted") : List.of();
        return Paging.byPosition(
                call,
                "periods",
                periods(tree, top, unit),
                period -> json(call, period).remove(bulk));
    }

    private static Stream<Node> periods(TreeView tree, Node node, ChronoUnit unit) {
        Optional<ChronoUnit> own = node.period().map(Node.Period::unit);
        if (node.isSession()
                || node.childCount() == 0
                || own.filter(its -> its.compareTo(unit) <= 0).isPresent()) {
            return own.equals(Optional.of(unit)) ? Stream.of(node) : Stream.empty();
        }
        return tree.children(node.id()).stream().flatMap(child -> periods(tree, child, unit));
    }

    static JsonNode sources(RouteCall call) {
        Node node = named(call);
        TreeView tree = call.space().tree(node.tree());
        return Paging.byTime(call, (cursor, limit) -> tree.sources(node.id(), cursor, limit));
    }

    private static Node named(RouteCall call) {
        return ById.node(call.space(), call.requiredParameter("id"));
    }

    private static ObjectNode json(RouteCall call, Node node) {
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
