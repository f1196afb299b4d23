package dev.larch.bench.speed.sample;

import java.util.SplittableRandom;
import java.util.StringJoiner;

/**
 * Seeded, clustered lines. Talk stays on a topic for a while, some topics are far more popular than others, and topics
 * belong to fields. Within its topic a line varies along a few axes, as sentence embeddings do, and a little in other
 * directions. Its made-up words follow the same axes, so near vectors share words.
 */
final class Synthetic implements Sample {
    private static final int FIELDS = 32;
    private static final int TOPICS = 1024;
    private static final int LINES_ON_TOPIC = 12;
    private static final int AXES = 16;
    private static final int STRAYS = 3;
    private static final int DIRECTIONS = 4096;

    private static final float SHARED_WEIGHT = 0.3f;
    private static final float FIELD_WEIGHT = 0.3f;
    private static final float TOPIC_WEIGHT = 0.28f;
    private static final float FIRST_AXIS_WEIGHT = 0.26f;
    private static final float AXIS_DECAY = 0.95f;
    private static final float STRAY_WEIGHT = 0.18f;

    private static final String CONSONANTS = "bdfgklmnprstvz";
    private static final String VOWELS = "aeiou";
    private static final String[] FILLERS = {"the", "I", "and", "you", "to", "a", "that", "like", "was", "think"};

    private final int lines;
    private final float[][] directions;

    Synthetic(int lines, int dimensions) {
        this.lines = lines;
        directions = new float[DIRECTIONS][dimensions];
        SplittableRandom random = new SplittableRandom(0);
        for (float[] direction : directions) {
            for (int i = 0; i < dimensions; i++) {
                direction[i] = (float) random.nextGaussian();
            }
            normalize(direction);
        }
    }

    @Override
    public int lines() {
        return lines;
    }

    @Override
    public int dimensions() {
        return directions[0].length;
    }

    @Override
    public float[] vector(int line) {
        int topic = topic(line);
        SplittableRandom random = random(1, line);
        float[] vector = new float[dimensions()];
        add(vector, 0, SHARED_WEIGHT);
        add(vector, 1 + topic % FIELDS, FIELD_WEIGHT);
        add(vector, 1 + FIELDS + topic, TOPIC_WEIGHT);
        float weight = FIRST_AXIS_WEIGHT;
        for (int axis = 0; axis < AXES; axis++, weight *= AXIS_DECAY) {
            add(vector, direction(topic, axis), weight * (float) random.nextGaussian());
        }
        for (int i = 0; i < STRAYS; i++) {
            add(vector, random.nextInt(DIRECTIONS), STRAY_WEIGHT);
        }
        normalize(vector);
        return vector;
    }

    @Override
    public String text(int line) {
        int topic = topic(line);
        SplittableRandom random = random(1, line);
        SplittableRandom fillers = random(2, line);
        StringJoiner text = new StringJoiner(" ", "", ".").add(word(2 * DIRECTIONS + topic));
        for (int axis = 0; axis < AXES; axis++) {
            double along = random.nextGaussian();
            if (Math.abs(along) > 1.1) {
                text.add(FILLERS[fillers.nextInt(FILLERS.length)]);
                text.add(word(2 * direction(topic, axis) + (along > 0 ? 1 : 0)));
            }
        }
        return text.add(word(2 * random.nextInt(DIRECTIONS))).toString();
    }

    private static int topic(int line) {
        double draw = random(3, line / LINES_ON_TOPIC).nextDouble();
        return (int) (draw * draw * TOPICS);
    }

    /** Some axes are shared by the whole field and some by all, so that topics overlap. */
    private static int direction(int topic, int axis) {
        int owner = axis % 4 == 0 ? 0 : 1 + (axis % 4 == 3 ? FIELDS + topic : topic % FIELDS);
        return random(4, owner * AXES + axis).nextInt(DIRECTIONS);
    }

    private static SplittableRandom random(long stream, int index) {
        return new SplittableRandom(stream << 32 | index);
    }

    private static String word(int number) {
        StringBuilder word = new StringBuilder();
        for (int rest = number + 1, i = 0; rest > 0; i++) {
            String letters = i % 2 == 0 ? CONSONANTS : VOWELS;
            word.append(letters.charAt(rest % letters.length()));
            rest /= letters.length();
        }
        return word.toString();
    }

    private void add(float[] vector, int direction, float weight) {
        float[] unit = directions[direction];
        for (int i = 0; i < vector.length; i++) {
            vector[i] += weight * unit[i];
        }
    }

    private static void normalize(float[] vector) {
        double squares = 0;
        for (float component : vector) {
            squares += component * component;
        }
        float factor = (float) (1 / Math.sqrt(squares));
        for (int i = 0; i < vector.length; i++) {
            vector[i] *= factor;
        }
    }
}
