package dev.larch.internal.recall.source;

/** Arithmetic for the few vectors that are made once for a question. */
public final class VectorMath {
    private VectorMath() {}

    public static double dot(float[] a, float[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    /** Scales a vector to unit length, unless it is zero, and returns the length that it had. */
    static double normalize(float[] vector) {
        double length = Math.sqrt(dot(vector, vector));
        for (int i = 0; length > 0 && i < vector.length; i++) {
            vector[i] = (float) (vector[i] / length);
        }
        return length;
    }
}
