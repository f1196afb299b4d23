package dev.larch.internal.tree.topic;

import static dev.larch.internal.tree.vector.Kernels.BEST;

import dev.larch.internal.tree.vector.Codes;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The mean of each speaker's leaves. It is exact in integers and is not saved, but added up again when first needed. */
final class SpeakerMeans {
    /** A mean counts as if so many more leaves had been zero, since the first few also share their subject. */
    private static final int DOUBT = 3;

    private static final class Speaker {
        final int[] sum;
        final int[] code;
        int leaves;
        long mass;

        /** The length of the mean, or NaN while the code is out of date. */
        double length = Double.NaN;

        Speaker(int dimensions) {
            sum = new int[Codes.width(dimensions)];
            code = Codes.blank(dimensions);
        }
    }

    private final Shape shape;
    private final Conversation conversation;
    private final Map<String, Speaker> speakers = new HashMap<>();
    private boolean counted;

    SpeakerMeans(Shape shape, Conversation conversation) {
        this.shape = shape;
        this.conversation = conversation;
    }

    /** Counts a leaf in or out, while it has its code. */
    void count(int leaf, int sign) {
        if (counted) {
            String name = conversation.speaker(leaf);
            Speaker speaker = speakers.computeIfAbsent(name, unused -> new Speaker(shape.dimensions));
            BEST.add(shape.code(leaf), sign, speaker.sum);
            speaker.mass += sign * Shape.length(shape.code(leaf));
            speaker.leaves += sign;
            speaker.length = Double.NaN;
            if (speaker.leaves == 0) {
                speakers.remove(name);
            }
        }
    }

    /** Adds a multiple of a leaf's vector less its speaker's mean. */
    void addCentred(int leaf, double weight, int[] wide) {
        if (!counted) {
            counted = true;
            for (int each = shape.leaves.next(0); each >= 0; each = shape.leaves.next(each + 1)) {
                count(each, 1);
            }
        }
        Speaker speaker = Objects.requireNonNull(speakers.get(conversation.speaker(leaf)));
        if (Double.isNaN(speaker.length)) {
            Codes.encode(speaker.sum, speaker.code);
            double coherence = speaker.mass == 0 ? 0 : Shape.norm(speaker.sum) / speaker.mass;
            speaker.length = coherence * speaker.leaves / (speaker.leaves + DOUBT);
        }
        Codes.addUnit(shape.code(leaf), weight, wide);
        Codes.addUnit(speaker.code, -weight * speaker.length, wide);
    }
}
