package dev.larch.internal.tree.topic;

import static dev.larch.internal.tree.Hierarchy.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every other test trusts {@code check()}, so it must notice each kind of damage. */
class InvariantsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "wrong size",
                "wrong height",
                "wrong fingerprint",
                "wrong mass",
                "wrong sum",
                "wrong centroid",
                "wrong parent",
                "a child twice",
                "not its own",
                "misses inner nodes",
                "misses leaves",
                "needless link",
                "fewer than two children",
                "too many children",
                "too tall"
            })
    void theCheckNames(String damage) {
        TopicTree tree = Grove.of(TopicRule.BALANCED, Inputs.CLUSTERED.first(66, 16, 1)).tree;
        Shape shape = tree.shape;
        InnerNode root = shape.root();
        InnerNode node = shape.node(tree.innerNodes()[0]);
        switch (damage) {
            case "wrong size" -> node.size++;
            case "wrong height" -> node.height++;
            case "too tall" -> node.height = 20;
            case "wrong fingerprint" -> node.fingerprint++;
            case "wrong mass" -> node.mass++;
            case "wrong sum" -> root.sum[0]++;
            case "wrong centroid" -> node.centroid[2]++;
            case "wrong parent" -> root.parent = node.id;
            case "a child twice" -> node.append(node.children[0]);
            case "not its own" -> root.append(node.children[0]);
            case "misses inner nodes" -> shape.freeIds.add(-99);
            case "misses leaves" -> root.size--;
            case "needless link" -> shape.leaves.targets(0)[0] = 0;
            case "fewer than two children" -> node.count = 1;
            default ->
                Arrays.stream(tree.innerNodes()).filter(id -> id != ROOT).forEach(id -> shape.dissolve(shape.node(id)));
        }

        assertThat(tree.check()).anyMatch(line -> line.contains(damage));
    }
}
