package dev.larch.internal.state;

import dev.larch.internal.classify.Classifier;
import dev.larch.internal.classify.Labels;
import dev.larch.internal.classify.Topic;
import java.util.List;

/** The areas of life that a text touches. They tie an interview to a promotion, which share no word and little meaning. */
public final class Areas {
    /** The order of an array of areas. */
    public static final List<Topic> ALL = List.of(Topic.values());

    /** The classifier gives most texts a little of several areas, and that would add up to a subject. */
    private static final float NOISE = 0.2f;

    private static final int MOST_READ = 400;

    private Areas() {}

    /** From 0 to 1 for each area; all are 0 unless the leaf is in English. */
    public static float[] of(SpaceView state, int leaf) {
        String text = state.text(leaf);
        return of(Classifier.of(state.settings().embedder())
                .labels(
                        text.substring(0, Math.min(text.length(), MOST_READ)),
                        state.records().vector(leaf)));
    }

    /** The same for a text that has been labelled. */
    public static float[] of(Labels labels) {
        float[] areas = new float[ALL.size()];
        for (int i = 0; i < areas.length && labels.english(); i++) {
            areas[i] = Math.max(0, labels.of(ALL.get(i)) - NOISE) / (1 - NOISE);
        }
        return areas;
    }
}
