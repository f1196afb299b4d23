package dev.larch.internal.tree.topic;

import static dev.larch.internal.tree.Hierarchy.NONE;

import dev.larch.internal.tree.vector.Codes;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;

/**
 * What leaves are about: a leaf's vector less its speaker's mean, mixed with the turns that it hangs together with.
 * It is worked out for one decision and never stored, so no leaf keeps anything of a neighbour that is removed.
 */
final class Subjects {
    /** How many turns on either side may lend a leaf their subject. */
    private static final int REACH = 3;

    private static final double FADING = 0.7;

    /** What a bond adds to the likeness of two neighbours. */
    private static final double TRUST = 1.6;

    /** Neighbours are strangers up to the first cosine, and surely share a subject from the second. */
    private static final double UNRELATED = 0.2;

    private static final double RELATED = 0.45;

    /** The turns on two sides of a gap have different subjects below this cosine, unless they have a bond. */
    private static final double NEW_SUBJECT = 0.15;

    private static final double BOND = 0.5;

    /** An inner node's subject is that of about so many of its leaves. */
    private static final int SAMPLE = 16;

    interface Weighted {
        void accept(int leaf, double weight);
    }

    private final Shape shape;
    private final SpeakerMeans means;
    private final Conversation conversation;
    private final Int2ObjectMap<int[]> centred = new Int2ObjectOpenHashMap<>(8);
    private final int[] scratch;
    private final int[] sum;

    Subjects(Shape shape, SpeakerMeans means, Conversation conversation) {
        this.shape = shape;
        this.means = means;
        this.conversation = conversation;
        scratch = new int[Codes.width(shape.dimensions)];
        sum = new int[scratch.length];
    }

    /** The code of a node's subject. */
    int[] of(int node) {
        Arrays.fill(sum, 0);
        if (node >= 0) {
            forContext(node, (turn, weight) -> means.addCentred(turn, weight, sum));
        } else {
            forSample(node, SAMPLE, (leaf, weight) -> means.addCentred(leaf, weight, sum));
        }
        return Codes.of(sum);
    }

    /** A new leaf's subject as a query that what all centroids have in common adds nothing to. */
    int[] query(int leaf) {
        int[] subject = of(leaf);
        int[] common = shape.root().centroid;
        Arrays.fill(sum, 0);
        Codes.addUnit(subject, 1, sum);
        Codes.addUnit(common, -Codes.similarity(subject, common), sum);
        // What is left is shorter than a unit vector, as its cosines should be.
        return Arrays.stream(sum).map(component -> component >> 3).toArray();
    }

    /** Visits about so many leaves, evenly spread under a node, each with its weight. */
    void forSample(int node, int count, Weighted visitor) {
        if (node >= 0) {
            visitor.accept(node, conversation.substance(node));
            return;
        }
        InnerNode inner = shape.node(node);
        long before = 0;
        for (int i = 0; i < inner.count; i++) {
            long after = before + shape.size(inner.children[i]);
            int share = (int) (after * count / inner.size - before * count / inner.size);
            if (share > 0) {
                forSample(inner.children[i], share, visitor);
            }
            before = after;
        }
    }

    /** Visits a leaf and the turns that lend it their subject, each with its weight. */
    void forContext(int leaf, Weighted visitor) {
        visitor.accept(leaf, conversation.substance(leaf));
        for (int step = -1; step <= 1; step += 2) {
            double weight = 1;
            int at = leaf;
            for (int i = 0; i < REACH; i++) {
                int other = neighbour(at, step);
                weight *= other == NONE ? 0 : step < 0 ? tie(other, at) : tie(at, other);
                if (weight < 0.05) {
                    break;
                }
                visitor.accept(other, weight * conversation.substance(other));
                at = other;
            }
        }
    }

    /** From 0 to 1, how surely a leaf has the subject of the one before it. */
    double tie(int previous, int leaf) {
        double bond = conversation.bond(previous, leaf);
        if (bond >= 1) {
            return 1;
        }
        double likeness = (Codes.similarity(centred(previous), centred(leaf)) - UNRELATED) / (RELATED - UNRELATED);
        return FADING * Math.min(1, Math.max(0, likeness) + TRUST * bond);
    }

    /** See {@link TopicTree#continuity}. */
    double continuity(int leaf) {
        int previous = neighbour(leaf, -1);
        if (previous == NONE || !shape.contains(leaf)) {
            return 0;
        }
        return Codes.similarity(side(previous, -1), side(leaf, 1))
                + BOND * conversation.bond(previous, leaf)
                - NEW_SUBJECT;
    }

    private int[] side(int first, int step) {
        Arrays.fill(sum, 0);
        double weight = 1;
        for (int i = 0, at = first; i < REACH && at != NONE; i++, at = neighbour(at, step)) {
            means.addCentred(at, weight * conversation.substance(at), sum);
            weight *= FADING;
        }
        return Codes.of(sum);
    }

    int neighbour(int leaf, int step) {
        int other = step < 0 ? conversation.previous(leaf) : conversation.next(leaf);
        return other != NONE && shape.contains(other) ? other : NONE;
    }

    private int[] centred(int leaf) {
        return centred.computeIfAbsent(leaf, unused -> {
            Arrays.fill(scratch, 0);
            means.addCentred(leaf, 1, scratch);
            return Codes.of(scratch);
        });
    }
}
