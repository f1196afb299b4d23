package dev.larch.internal.tree.vector;

import static dev.larch.internal.tree.vector.Kernels.BEST;

/**
 * A direction in one signed byte per dimension, which gives cosines to about 0.001.
 *
 * <p>A <b>wide</b> vector has one int per dimension, padded with zeros to a multiple of 64. Queries and sums are wide.
 *
 * <p>A <b>code</b> is an {@code int[]}: the float bits of 1 / its length, one int that its owner may use, and then W
 * words. Byte j of word i is dimension j·W + i, so a kernel of any width unpacks it with shifts alone.
 */
public final class Codes {
    /** The most dimensions for which a code's product with a query fits an int. */
    public static final int MAX_DIMENSIONS = 8192;

    /** The index of the int that belongs to a code's owner. */
    public static final int TAG = 1;

    static final int HEADER = 2;

    /** Adding this to a small float leaves the nearest integer in the low bits, in scalar and vector code alike. */
    static final float ROUNDER = 0x1.8p23f;

    /** The length of a query. */
    static final float UNIT = 1 << 17;

    public static final int INTS_PER_CACHE_LINE = 16;

    private Codes() {}

    /** The length of a wide vector. */
    public static int width(int dimensions) {
        return (dimensions + 63) & -64;
    }

    /** A code of no direction, whose cosine with everything is 0. */
    public static int[] blank(int dimensions) {
        return new int[length(dimensions)];
    }

    /** The ints in a code. */
    public static int length(int dimensions) {
        return HEADER + width(dimensions) / 4;
    }

    /** Writes a unit vector into a wide one, as a query for {@link #cosine}. */
    public static void toQuery(float[] unit, int[] wide) {
        int zero = Float.floatToRawIntBits(ROUNDER);
        for (int i = 0; i < unit.length; i++) {
            wide[i] = Float.floatToRawIntBits(unit[i] * UNIT + ROUNDER) - zero;
        }
    }

    /** Writes the direction of a wide vector into a code. */
    public static void encode(int[] wide, int[] code) {
        BEST.pack(wide, Byte.MAX_VALUE, code);
        int squares = BEST.dotCodes(code, code);
        code[0] = Float.floatToRawIntBits(squares == 0 ? 0 : (float) (1 / Math.sqrt(squares)));
    }

    /** A new code for the direction of a wide vector. */
    public static int[] of(int[] wide) {
        int[] code = blank(wide.length);
        encode(wide, code);
        return code;
    }

    /** The length of the wide vectors that go with a code. */
    public static int width(int[] code) {
        return (code.length - HEADER) * 4;
    }

    /** Adds a multiple of a code's unit vector to a wide vector, which has room for weights that sum to 2,000. */
    public static void addUnit(int[] code, double weight, int[] wide) {
        BEST.add(code, (int) Math.round(weight * scale(code) * (1 << 20)), wide);
    }

    /** The unit vector that a code stands for. */
    public static float[] decode(int[] code, int dimensions) {
        int[] wide = new int[width(dimensions)];
        BEST.add(code, 1, wide);
        float[] unit = new float[dimensions];
        for (int i = 0; i < dimensions; i++) {
            unit[i] = wide[i] * scale(code);
        }
        return unit;
    }

    /** The cosine of a code and a query. */
    public static float cosine(int[] code, int[] query) {
        return BEST.dotWide(code, query) * (scale(code) * (1 / UNIT));
    }

    /** The cosine of two codes. */
    public static float similarity(int[] a, int[] b) {
        return BEST.dotCodes(a, b) * (scale(a) * scale(b));
    }

    /** What turns a code's bytes into a unit vector. */
    public static float scale(int[] code) {
        return Float.intBitsToFloat(code[0]);
    }

    /** A bound on how far {@link #cosine} is from the cosine of the vectors that were encoded. */
    public static float maxError(int[] code, float rootOfDimensions) {
        // Every byte is off by at most a half, and so is every int of the two wide vectors; the rest is float rounding.
        return rootOfDimensions * (0.55f * scale(code) + 1 / UNIT) + 1e-4f;
    }

    /**
     * Reads each cache line of a code. Doing so for a batch before comparing any lets the misses overlap. The caller
     * must keep the result, or the compiler drops the reads.
     */
    public static int prefetch(int[] code, int dimensions) {
        // Taking the length from the code would make every read wait for the first.
        int last = length(dimensions) - 1;
        int sum = code[last];
        for (int i = INTS_PER_CACHE_LINE - 4; i < last; i += INTS_PER_CACHE_LINE) {
            sum += code[i];
        }
        return sum;
    }

    /**
     * The sum of a code's bytes, without their signs. An open asks it of every leaf before the JIT has compiled a
     * vector kernel, which until then is far slower than plain ints.
     */
    static int magnitude(int[] code) {
        int sum = 0;
        for (int i = HEADER; i < code.length; i++) {
            int negative = code[i] >>> 7 & 0x01010101;
            int sizes = (code[i] ^ negative * 0xFF) + negative;
            int pairs = (sizes & 0x00FF00FF) + (sizes >>> 8 & 0x00FF00FF);
            sum += (pairs & 0xFFFF) + (pairs >>> 16);
        }
        return sum;
    }
}
