package dev.larch.internal.life;

import dev.larch.internal.state.SpaceView;
import dev.larch.internal.tree.topic.Pairs;
import dev.larch.internal.tree.topic.ReadOnlyTopicTree;

/**
 * Cosines on a scale where unrelated texts get about 0, whatever the embedder. Some give any two texts 0.7, and a fixed
 * threshold would then call everything alike. The floor is the lowest cosine among a few leaves from all over the space.
 * An instance serves one call.
 */
public final class Likeness {
    private static final int SAMPLE = 8;

    /** Fewer leaves may all be about one thing, and are taken at face value. */
    private static final int FEWEST_LEAVES = 5;

    private static final double HIGHEST_FLOOR = 0.8;

    private final Pairs pairs;
    private final double floor;

    public Likeness(SpaceView state) {
        ReadOnlyTopicTree topics = state.topics();
        pairs = topics.pairs();
        int[] leaves = new int[SAMPLE];
        int count = 0;
        double lowest = HIGHEST_FLOOR;
        int limit = state.leafLimit();
        for (int i = 0; i < Math.min(SAMPLE, limit); i++) {
            int leaf = limit <= SAMPLE ? i : (int) ((limit - 1L) * i / (SAMPLE - 1));
            if (topics.contains(leaf)) {
                for (int j = 0; j < count; j++) {
                    lowest = Math.min(lowest, pairs.similarity(leaf, leaves[j]));
                }
                leaves[count++] = leaf;
            }
        }
        floor = count < FEWEST_LEAVES ? 0 : Math.max(0, lowest);
    }

    /** The likeness of two vectors with this cosine. */
    public double of(double cosine) {
        return (cosine - floor) / (1 - floor);
    }

    /** The likeness of two leaves. */
    public double of(int leaf, int otherLeaf) {
        return of(pairs.similarity(leaf, otherLeaf));
    }
}
