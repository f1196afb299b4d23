package dev.larch.internal.postgres;

import dev.larch.MemorySpace;
import dev.larch.Node;
import dev.larch.Tree;
import dev.larch.TreeView;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** What a space holds, as lines that can be compared between replicas. */
final class Contents {
    private static final List<String> TOPICS = List.of(
            "bees honey hive swarm wax", "train ticket platform delay seat",
            "piano scale chord lesson tempo", "bread flour oven yeast crust",
            "tent trail ridge boots map", "tax invoice receipt refund audit");

    private Contents() {}

    /** A sentence on one of a few topics, so that the topic tree has something to group. */
    static String sentence(int number) {
        Random random = new Random(number * 0x9E3779B97F4A7C15L);
        String[] words = TOPICS.get(random.nextInt(TOPICS.size())).split(" ", -1);
        StringBuilder text = new StringBuilder("Note " + number + " is about");
        random.ints(12, 0, words.length).forEach(word -> text.append(' ').append(words[word]));
        return text + ".";
    }

    static List<String> export(MemorySpace space) {
        return space.export()
                .map(memory -> memory.id() + " " + memory.version() + " " + memory.time() + " " + memory.text())
                .toList();
    }

    /** Both trees, node by node. */
    static List<String> trees(MemorySpace space, boolean withSummaries) {
        List<String> lines = new ArrayList<>();
        for (Tree name : Tree.values()) {
            TreeView tree = space.tree(name);
            draw(tree, tree.root(), withSummaries, lines);
        }
        return lines;
    }

    private static void draw(TreeView tree, Node node, boolean withSummaries, List<String> lines) {
        boolean text = withSummaries || node.memory().isPresent();
        lines.add(node.id() + " " + node.childCount() + " " + (text ? node.summary() : ""));
        if (node.childCount() > 0) {
            tree.children(node.id()).forEach(child -> draw(tree, child, withSummaries, lines));
        }
    }
}
