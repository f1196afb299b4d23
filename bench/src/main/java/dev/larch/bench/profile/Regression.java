package dev.larch.bench.profile;

import dev.larch.bench.profile.TrainingSentences.Example;
import dev.larch.internal.classify.Labels;
import dev.larch.internal.classify.LinearModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.IntToDoubleFunction;

/**
 * Logistic regression by stochastic gradient descent. Smile's takes neither several labels for one example nor inputs
 * that are disturbed anew in each pass, which is what keeps a model from learning its examples by heart.
 */
final class Regression {
    private static final int WIDTH = Labels.NAMES.size();
    private static final int PASSES = 14;

    /** An attribute or a topic is rare among the examples, and would otherwise seldom be claimed. */
    private static final float WEIGHT_OF_PRESENCE = 3;

    private static final float BIAS_RATE = 0.05f;

    /** The features of one example, and their values. */
    @SuppressWarnings("ArrayRecordComponent")
    record Input(int[] features, float[] values) {}

    private Regression() {}

    /** {@code pace} scales the rate for each feature. */
    static SortedMap<Integer, float[]> fit(
            List<Example> examples,
            BiFunction<Example, Random, Input> inputs,
            float firstRate,
            IntToDoubleFunction pace) {
        Map<Integer, float[]> rows = new HashMap<>();
        float[] bias = new float[WIDTH];
        rows.put(LinearModel.BIAS, bias);
        Random random = new Random(1);
        List<Example> order = new ArrayList<>(examples);
        for (int pass = 0; pass < PASSES; pass++) {
            Collections.shuffle(order, random);
            float rate = firstRate * (PASSES - pass) / PASSES;
            for (Example example : order) {
                Input input = inputs.apply(example, random);
                float[][] active = new float[input.features().length][];
                float[] logits = bias.clone();
                for (int i = 0; i < active.length; i++) {
                    active[i] = rows.computeIfAbsent(input.features()[i], unused -> new float[WIDTH]);
                    add(active[i], input.values()[i], logits);
                }
                float[] errors = errors(example, Labels.toProbabilities(logits));
                add(errors, rate * BIAS_RATE, bias);
                for (int i = 0; i < active.length; i++) {
                    add(errors, rate * (float) pace.applyAsDouble(input.features()[i]) * input.values()[i], active[i]);
                }
            }
        }
        return new TreeMap<>(rows);
    }

    private static float[] errors(Example example, float[] probabilities) {
        float[] errors = new float[WIDTH];
        for (int i = example.hasAct() ? 0 : Labels.FIRST_TOPIC; i < WIDTH; i++) {
            float weight = i < Labels.FIRST_ATTRIBUTE ? 1 : WEIGHT_OF_PRESENCE;
            errors[i] = example.labels().get(i) ? weight * (1 - probabilities[i]) : -probabilities[i];
        }
        return errors;
    }

    private static void add(float[] from, float factor, float[] to) {
        for (int i = 0; i < WIDTH; i++) {
            to[i] += factor * from[i];
        }
    }
}
