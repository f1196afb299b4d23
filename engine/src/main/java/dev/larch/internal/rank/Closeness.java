package dev.larch.internal.rank;

import dev.larch.internal.state.SpaceView;
import dev.larch.internal.tree.topic.Probe;
import dev.larch.internal.tree.topic.ReadOnlyTopicTree;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.Arrays;

/**
 * A vector's cosines as standard scores: how far a leaf stands out from the rest of the space. This takes out the
 * embedder's range, and lets a query that is equally near to everything say little.
 */
final class Closeness {
    private static final int SAMPLE = 64;

    /** In a tiny space the sample says little, so a usual spread counts as this many leaves. */
    private static final int PRIOR_LEAVES = 4;

    private static final double MAX_SCORE = 5;
    private static final double USUAL_SPREAD = 0.1;
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    /** Taking off all of it would turn a question about the space's main topic away from that topic. */
    private static final double BLANDNESS = 0.5;

    final Probe probe;
    private final Centre centre;
    private final Int2DoubleOpenHashMap cosines = new Int2DoubleOpenHashMap(512);
    private final double mean;
    private double spread;

    Closeness(SpaceView corpus, Centre centre, Probe probe, float[] vector) {
        this.centre = centre;
        this.probe = probe;
        cosines.defaultReturnValue(Double.NaN);
        ReadOnlyTopicTree topics = corpus.topics();
        int size = corpus.terms().size();
        double exactMean = Vectors.dot(topics.mean(), vector);
        double squares = PRIOR_LEAVES * USUAL_SPREAD * USUAL_SPREAD;
        int[] sample = sample(topics, corpus.leafLimit(), size);
        probe.prefetch(sample);
        for (int leaf : sample) {
            double off = adjusted(leaf) - exactMean;
            squares += off * off;
        }
        spread = Math.sqrt(squares / (sample.length + PRIOR_LEAVES));
        // The best of a few leaves is a large part of their mean, and should still stand out.
        mean = exactMean - spread * PRIOR_LEAVES / (size + PRIOR_LEAVES);
    }

    private static int[] sample(ReadOnlyTopicTree topics, int limit, int size) {
        int[] leaves = new int[SAMPLE];
        int count = 0;
        boolean whole = limit <= 4 * SAMPLE && size <= SAMPLE;
        // An even stride would meet only one of two speakers who take turns.
        for (int i = 0; i < (whole ? limit : 4 * SAMPLE) && count < SAMPLE; i++) {
            int leaf = whole ? i : (int) (i * GOLDEN_RATIO % 1 * limit);
            if (topics.contains(leaf)) {
                leaves[count++] = leaf;
            }
        }
        return Arrays.copyOf(leaves, count);
    }

    /** Widens the scale if a leaf stands out too far, as the whole of a topic does in a space that is mostly about others. */
    void keepWithinReach(int leaf) {
        spread = Math.max(spread, (adjusted(leaf) - mean) / MAX_SCORE);
    }

    /** The standard score of a leaf, or of an inner node of the topic tree. */
    double of(int node) {
        return (adjusted(node) - mean) / spread;
    }

    private double adjusted(int node) {
        return cosine(node) - BLANDNESS * centre.blandness(node);
    }

    double cosine(int node) {
        double cosine = cosines.get(node);
        if (Double.isNaN(cosine)) {
            cosine = probe.cosine(node);
            cosines.put(node, cosine);
        }
        return cosine;
    }

    /** Saves a comparison that a search has made already. */
    void remember(int node, float cosine) {
        cosines.putIfAbsent(node, cosine);
    }
}
