package dev.larch.internal.tree.topic;

import dev.larch.internal.tree.Hierarchy;
import dev.larch.internal.tree.vector.Codes;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One check of everything that a topic tree promises. */
final class Invariants {
    private final TopicTree tree;
    private final Shape shape;
    private final List<String> broken = new ArrayList<>();

    Invariants(TopicTree tree) {
        this.tree = tree;
        shape = tree.shape;
    }

    List<String> broken() {
        for (InnerNode node : shape.nodes) {
            if (node != null) {
                checkEdges(node);
            }
        }
        // Totals mean nothing, and may not be computable, unless the nodes form a tree.
        if (broken.isEmpty()) {
            int[] reachable = tree.innerNodes();
            expect(reachable.length + shape.freeIds.size() == shape.nodes.size(), Hierarchy.ROOT, "misses inner nodes");
            for (int id : reachable) {
                checkTotals(shape.node(id));
                checkBounds(shape.node(id));
            }
            checkLeaves();
        }
        return broken;
    }

    private void checkEdges(InnerNode node) {
        expect(new IntOpenHashSet(node.copyOfChildren()).size() == node.count, node.id, "has a child twice");
        expect((node.id == Hierarchy.ROOT) == (node.parent == Hierarchy.NONE), node.id, "has the wrong parent");
        for (int child : node.copyOfChildren()) {
            expect(shape.contains(child) && shape.parent(child) == node.id, node.id, "has a child that is not its own");
        }
    }

    private void checkTotals(InnerNode node) {
        int size = 0;
        int height = 0;
        long fingerprint = 0;
        long mass = 0;
        for (int child : node.copyOfChildren()) {
            size += shape.size(child);
            height = Math.max(height, shape.height(child) + 1);
            fingerprint += tree.fingerprint(child);
            mass += child >= 0 ? Shape.length(shape.code(child)) : shape.node(child).mass;
        }
        expect(size == node.size, node.id, "has the wrong size");
        expect(height == node.height, node.id, "has the wrong height");
        expect(fingerprint == node.fingerprint, node.id, "has the wrong fingerprint");
        expect(mass == node.mass, node.id, "has the wrong mass");
        checkCentroid(node);
    }

    private void checkCentroid(InnerNode node) {
        int[] sum = new int[Codes.width(shape.dimensions)];
        for (int child : node.copyOfChildren()) {
            shape.addTo(sum, child);
        }
        expect(node.sum == null || Arrays.equals(sum, node.sum), node.id, "has the wrong sum");
        int[] centroid = Codes.blank(shape.dimensions);
        Codes.encode(sum, centroid);
        expect(node.pending > 0 || Arrays.equals(centroid, node.centroid), node.id, "has the wrong centroid");
    }

    private void checkBounds(InnerNode node) {
        expect(node.count >= 2 || node.id == Hierarchy.ROOT, node.id, "has fewer than two children");
        if (tree.rule().balanced()) {
            expect(node.count <= Shape.MAX_CHILDREN, node.id, "has too many children");
            expect(!Balance.tooTall(node), node.id, "is too tall for its size");
        }
    }

    private void checkLeaves() {
        int count = 0;
        for (int leaf = shape.leaves.next(0); leaf >= 0; leaf = shape.leaves.next(leaf + 1)) {
            count++;
            int[] targets = tree.links(leaf);
            IntOpenHashSet distinct = new IntOpenHashSet(targets);
            expect(targets.length <= Links.MAX, leaf, "has too many links");
            expect(distinct.size() == targets.length && !distinct.contains(leaf), leaf, "has a needless link");
        }
        expect(count == shape.root().size, Hierarchy.ROOT, "misses leaves");
    }

    private void expect(boolean holds, int node, String otherwise) {
        if (!holds) {
            broken.add("Topic tree node " + node + " " + otherwise);
        }
    }
}
