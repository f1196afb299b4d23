package dev.larch.internal.tree.topic;

import java.util.Random;

/** Sequences of unit vectors, most of them chosen to unbalance a tree. */
enum Inputs {
    /** Topics with subtopics, as real text has. */
    CLUSTERED {
        @Override
        double component(int index, int dimension, int dimensions, Random random) {
            int subtopic = Math.floorMod(mix(index), 120);
            return fixed(subtopic / 8, dimension) + 0.8 * fixed(100 + subtopic, dimension) + 0.9 * noise(random);
        }
    },
    /** Along an arc, each just past the last. */
    SORTED {
        @Override
        double component(int index, int dimension, int dimensions, Random random) {
            return dimension == 0 ? StrictMath.cos(index * 0.002) : dimension == 1 ? StrictMath.sin(index * 0.002) : 0;
        }
    },
    IDENTICAL {
        @Override
        double component(int index, int dimension, int dimensions, Random random) {
            return fixed(0, dimension);
        }
    },
    /** A topic that slowly turns into the next. */
    DRIFTING {
        @Override
        double component(int index, int dimension, int dimensions, Random random) {
            double along = index % 100 / 100.0;
            return (1 - along) * fixed(index / 100, dimension)
                    + along * fixed(index / 100 + 1, dimension)
                    + 0.1 * noise(random);
        }
    },
    /** The axes in turn. */
    ORTHOGONAL {
        @Override
        double component(int index, int dimension, int dimensions, Random random) {
            return dimension == index % dimensions ? 1 : 0;
        }
    },
    /** Clustered, but with every cosine above 0.8. */
    NARROW {
        @Override
        double component(int index, int dimension, int dimensions, Random random) {
            return 4 + CLUSTERED.component(index, dimension, dimensions, random);
        }
    },
    SCATTERED {
        @Override
        double component(int index, int dimension, int dimensions, Random random) {
            return noise(random);
        }
    };

    abstract double component(int index, int dimension, int dimensions, Random random);

    float[] vector(int index, int dimensions, Random random) {
        double[] raw = new double[dimensions];
        for (int i = 0; i < dimensions; i++) {
            raw[i] = component(index, i, dimensions, random);
        }
        return unit(raw);
    }

    float[][] first(int count, int dimensions, long seed) {
        Random random = new Random(seed);
        float[][] vectors = new float[count][];
        for (int i = 0; i < count; i++) {
            vectors[i] = vector(i, dimensions, random);
        }
        return vectors;
    }

    static float[] unit(double... raw) {
        double squares = 0;
        for (double component : raw) {
            squares += component * component;
        }
        float[] unit = new float[raw.length];
        for (int i = 0; i < raw.length; i++) {
            unit[i] = (float) (raw[i] / Math.sqrt(squares));
        }
        return unit;
    }

    static float[] atDegrees(double degrees) {
        return unit(Math.cos(Math.toRadians(degrees)), Math.sin(Math.toRadians(degrees)));
    }

    static double dot(float[] a, float[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (double) a[i] * b[i];
        }
        return sum;
    }

    /** Which of the 15 topics a {@link #CLUSTERED} or {@link #NARROW} vector belongs to. */
    static int topic(int index) {
        return Math.floorMod(mix(index), 120) / 8;
    }

    private static double noise(Random random) {
        return 2 * random.nextDouble() - 1;
    }

    private static double fixed(int vector, int dimension) {
        return mix(vector * 10_007 + dimension) * 0x1p-31;
    }

    private static int mix(int value) {
        return it.unimi.dsi.fastutil.HashCommon.murmurHash3(value + 1);
    }
}
