package dev.larch.cli.command;

import dev.larch.MemorySpace;
import dev.larch.Node;
import dev.larch.Tree;
import dev.larch.cli.render.Outline;
import dev.larch.importers.json.EnumNames;
import dev.larch.server.remote.ById;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which part of which tree is drawn. */
final class TreeOptions {
    @Option(names = "--tree", paramLabel = "TREE", description = "One of ${COMPLETION-CANDIDATES}. Default: topic.")
    private @Nullable Tree tree;

    @Option(names = "--node", paramLabel = "ID", description = "The node to start from. Default: the root.")
    private @Nullable String node;

    @Option(names = "--depth", paramLabel = "N", description = "The levels below it to draw.")
    private @Nullable Integer depth;

    @Option(names = "--children", paramLabel = "N", description = "The most children to draw for each node.")
    private @Nullable Integer children;

    boolean isGiven() {
        return tree != null || node != null || depth != null || children != null;
    }

    Outline outline(MemorySpace space, int defaultDepth, int defaultChildren) {
        Node top = node != null
                ? ById.node(space, node)
                : space.tree(tree != null ? tree : Tree.TOPIC).root();
        if (tree != null && top.tree() != tree) {
            throw new IllegalArgumentException("The node " + node + " is not in the " + EnumNames.of(tree) + " tree.");
        }
        return Outline.of(
                space.tree(top.tree()),
                top,
                Arguments.atLeast(0, "--depth", depth != null ? depth : defaultDepth),
                Arguments.atLeast(1, "--children", children != null ? children : defaultChildren));
    }
}
