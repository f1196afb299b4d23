package dev.larch.internal.space;

import dev.larch.Filter;
import dev.larch.Memory;
import dev.larch.Node;
import dev.larch.Page;
import dev.larch.Tree;
import dev.larch.TreeView;
import dev.larch.internal.state.Leaves;
import dev.larch.internal.state.Scope;
import dev.larch.internal.state.Version;
import dev.larch.internal.summary.Lines;
import dev.larch.internal.summary.NodeCopy;
import dev.larch.internal.summary.NodeId;
import dev.larch.internal.tree.Hierarchy;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.stream.Stream;

/** A view of one tree, which reads the space anew at each call. */
record LiveTree(Space space, Tree tree, Lines lines) implements TreeView {
    @Override
    public Node root() {
        return space.read(scope -> NodeCopy.of(scope, lines, tree, Hierarchy.ROOT));
    }

    @Override
    public Optional<Node> node(String id) {
        return space.read(scope -> find(scope, id).map(node -> NodeCopy.of(scope, lines, tree, node)));
    }

    @Override
    public List<Node> children(String id) {
        return space.read(scope -> {
            int[] children = NodeCopy.children(scope, tree, require(scope, id));
            if (tree == Tree.TOPIC) {
                Hierarchy topics = scope.state().topics();
                IntArrays.stableSort(children, (a, b) -> topics.size(b) - topics.size(a));
            }
            return Arrays.stream(children)
                    .mapToObj(child -> NodeCopy.of(scope, lines, tree, child))
                    .toList();
        });
    }

    @Override
    public Stream<Memory> sources(String id) {
        return space.current(Filter.all(), scope -> under(scope, id).sorted(Version::compare));
    }

    @Override
    public Page sources(String id, String cursor, int limit) {
        return new PageReader(Filter.all(), cursor, limit)
                .read(space, (scope, begun) -> under(scope, id).filter(begun).sorted(Version::compare));
    }

    @Override
    public int memoryCount(String id) {
        return space.read(scope -> (int) under(scope, id).count());
    }

    private Stream<Version> under(Scope scope, String id) {
        return Leaves.all(scope.state().tree(tree), require(scope, id))
                .intStream()
                .filter(scope)
                .mapToObj(scope.state().catalog()::of)
                .distinct();
    }

    @Override
    public int depth() {
        return space.read(scope -> scope.state().tree(tree).depth());
    }

    @Override
    public int maxChildren() {
        return space.read(scope -> scope.state().tree(tree).maxChildren());
    }

    private Optional<Integer> find(Scope scope, String id) {
        return NodeId.parse(id)
                .filter(parsed -> parsed.tree() == tree)
                .map(NodeId::node)
                .filter(node -> scope.state().tree(tree).contains(node) && (node < 0 || scope.test(node)));
    }

    private int require(Scope scope, String id) {
        return find(scope, id)
                .orElseThrow(
                        () -> new NoSuchElementException("The " + tree.name().toLowerCase(Locale.ROOT)
                                + " tree has no node \"" + id + "\". A node's id changes as the tree grows."));
    }
}
