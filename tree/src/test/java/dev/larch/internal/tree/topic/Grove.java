package dev.larch.internal.tree.topic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.tree.Hierarchy;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** A tree under test beside the plain model that it must agree with. */
final class Grove {
    final Map<Integer, float[]> vectors = new HashMap<>();
    final List<Integer> live = new ArrayList<>();
    TopicTree tree;
    int next;

    Grove(int dimensions, TopicRule rule) {
        tree = new TopicTree(dimensions, rule, vectors::get);
    }

    static Grove of(TopicRule rule, float[]... vectors) {
        Grove grove = new Grove(vectors[0].length, rule);
        for (float[] vector : vectors) {
            grove.add(vector);
        }
        return grove.checked();
    }

    static Grove atDegrees(TopicRule rule, double... degrees) {
        return of(rule, Arrays.stream(degrees).mapToObj(Inputs::atDegrees).toArray(float[][]::new));
    }

    int add(float[] vector) {
        vectors.put(next, vector);
        live.add(next);
        return tree.insert(next++, vector);
    }

    void remove(int leaf) {
        tree.remove(leaf);
        vectors.remove(leaf);
        live.remove((Integer) leaf);
    }

    void removeAny(Random random) {
        remove(live.get(random.nextInt(live.size())));
    }

    Grove checked() {
        assertThat(tree.check()).isEmpty();
        assertThat(tree.size(Hierarchy.ROOT)).isEqualTo(live.size());
        return this;
    }

    /** The exact nearest leaves, the slow and obvious way. */
    int[] nearest(float[] query, int k, IntPredicate accept) {
        record Scored(int leaf, double cosine) {}
        return live.stream()
                .filter(accept::test)
                .map(leaf -> new Scored(leaf, Inputs.dot(query, vectors.get(leaf))))
                .sorted(Comparator.comparingDouble(Scored::cosine).reversed())
                .limit(k)
                .mapToInt(Scored::leaf)
                .toArray();
    }

    /** The shape as nested brackets, with each node's children sorted. */
    String drawing() {
        return draw(Hierarchy.ROOT);
    }

    private String draw(int node) {
        return node >= 0
                ? Integer.toString(node)
                : Arrays.stream(tree.children(node))
                        .mapToObj(this::draw)
                        .sorted()
                        .collect(Collectors.joining(" ", "(", ")"));
    }

    byte[] bytes() {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            tree.writeTo(new DataOutputStream(bytes));
            return bytes.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void reload() throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes()));
        tree = TopicTree.readFrom(in, vectors::get, Conversation.NONE);
        assertThat(in.available()).isZero();
    }
}
