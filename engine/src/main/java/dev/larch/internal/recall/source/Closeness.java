package dev.larch.internal.recall.source;

import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.tree.topic.Found;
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

    final Probe probe;
    private final SpaceCentre centre;
    private final Int2DoubleOpenHashMap cosines = new Int2DoubleOpenHashMap(512);
    private final double blandness;
    private final double mean;
    private double spread;

    Closeness(SearchContext search, SpaceCentre centre, Probe probe, float[] vector) {
        this.centre = centre;
        this.probe = probe;
        blandness = search.weights.of(Weight.BLANDNESS);
        cosines.defaultReturnValue(Double.NaN);
        ReadOnlyTopicTree topics = search.space.topics();
        int size = search.space.terms().size();
        double exactMean = VectorMath.dot(topics.mean(), vector);
        double squares = PRIOR_LEAVES * USUAL_SPREAD * USUAL_SPREAD;
        int[] sample = sample(topics, search.space.leafLimit(), size);
        probe.prefetch(sample);
        for (int leaf : sample) {
            double off = adjusted(leaf) - exactMean;
            squares += off * off;
        }
        spread = Math.sqrt(squares / (sample.length + PRIOR_LEAVES));
        // The best of a few leaves is a large part of their mean, and should still stand out.
        mean = exactMean - spread * PRIOR_LEAVES / (size + PRIOR_LEAVES);
        spread /= search.matchBoost();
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

    /** The standard score of a leaf, or of an inner node of the topic tree. */
    double of(int node) {
        return (adjusted(node) - mean) / spread;
    }

    private double adjusted(int node) {
        return cosine(node) - blandness * centre.blandness(node);
    }

    double cosine(int node) {
        double cosine = cosines.get(node);
        if (Double.isNaN(cosine)) {
            cosine = probe.cosine(node);
            cosines.put(node, cosine);
        }
        return cosine;
    }

    /**
     * Saves the comparisons that a search has made, and widens the scale if its best leaf stands out too far, as the
     * whole of a topic does in a space that is mostly about others.
     */
    void remember(Found found) {
        for (int i = 0; i < found.size(); i++) {
            cosines.putIfAbsent(found.nodes()[i], found.scores()[i]);
        }
        if (found.size() > 0) {
            spread = Math.max(spread, (adjusted(found.nodes()[0]) - mean) / MAX_SCORE);
        }
    }
}
