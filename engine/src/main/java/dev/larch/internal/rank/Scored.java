package dev.larch.internal.rank;

import dev.larch.Signal;
import java.util.Map;

/**
 * A node with its score.
 *
 * @param node a leaf, or in a collapsed search an inner node of the topic tree
 * @param shares what each signal gave, adding up to the score
 */
public record Scored(int node, double score, Map<Signal, Double> shares) {
    public static Scored byCosine(int node, double cosine) {
        return new Scored(node, cosine, Map.of(Signal.COSINE, cosine));
    }
}
