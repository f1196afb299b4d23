package dev.larch.internal.classify;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Labels English sentences. With an embedder that has no weights here, it goes by the wording alone. */
public final class Classifier {
    /** The weights for the wording. */
    public static final String WORDING_FILE = "wording.weights";

    /** A vector knows a sentence's subject better than its grammar. */
    private static final float VOTE_ON_ACTS = 0.45f;

    private static final float VOTE_ON_PHASES = 0.3f;
    private static final float VOTE_ON_ATTRIBUTES = 0.45f;
    private static final float VOTE_ON_TOPICS = 0.75f;

    /** Two models that agree are surer than either. */
    private static final float AGREEMENT = 0.2f;

    private static final Map<String, Classifier> BY_EMBEDDER = new ConcurrentHashMap<>();

    private final LinearModel wording;
    private final @Nullable LinearModel meaning;

    public Classifier(LinearModel wording, @Nullable LinearModel meaning) {
        this.wording = wording;
        this.meaning = meaning;
    }

    private static final class Bundled {
        static final LinearModel WORDING = Objects.requireNonNull(LinearModel.bundled(WORDING_FILE), WORDING_FILE);
    }

    /** The classifier for the vectors of the embedder with this id. */
    public static Classifier of(String embedder) {
        return BY_EMBEDDER.computeIfAbsent(
                embedder, id -> new Classifier(Bundled.WORDING, LinearModel.bundled(meaningFile(id))));
    }

    /** Whether a word is among the everyday ones that the classifier was fitted on. */
    public static boolean knows(String word) {
        return Bundled.WORDING.knows(Features.hash(word));
    }

    /** The weights for an embedder's vectors. */
    public static String meaningFile(String embedder) {
        return "meaning-" + embedder.replaceAll("[^A-Za-z0-9-]", "_") + ".weights";
    }

    /** Changes with the weights, so that labels which were saved under others are not trusted. */
    public int fingerprint() {
        return 31 * wording.fingerprint + (meaning == null ? 0 : meaning.fingerprint);
    }

    /** Labels a text that has a unit vector of its own. */
    public Labels labels(String text, float[] vector) {
        return labels(text, vote(vector), 1);
    }

    /** Labels a text by its wording alone. */
    public Labels labels(String text) {
        return labels(text, null, 0);
    }

    /** What a unit vector says of the sentences that it stands for; null if there are no weights for it. */
    float @Nullable [] vote(float[] vector) {
        return meaning == null ? null : meaning.logits(vector);
    }

    /** {@code share} is the sentence's part of the text that the vote is on. */
    Labels labels(String sentence, float @Nullable [] vote, double share) {
        Features features = Features.of(sentence, wording::knows);
        float[] logits = wording.logits(features);
        float[] ofWording = vote == null ? null : logits.clone();
        if (vote != null) {
            float part = (float) Math.min(1, share);
            float trust = (float) Math.sqrt(part);
            for (int i = 0; i < logits.length; i++) {
                // A turn has one subject, but a change in one of its sentences hardly shows in its vector.
                float weight = i < Labels.FIRST_PHASE
                        ? trust * VOTE_ON_ACTS
                        : i < Labels.FIRST_ATTRIBUTE
                                ? part * VOTE_ON_PHASES
                                : i < Labels.FIRST_TOPIC ? trust * VOTE_ON_ATTRIBUTES : trust * VOTE_ON_TOPICS;
                float sureness = i < Labels.FIRST_ATTRIBUTE ? 1 + AGREEMENT * trust : 1;
                logits[i] = sureness * ((1 - weight) * logits[i] + weight * vote[i]);
            }
        }
        return new Labels(logits, ofWording, features.english());
    }
}
