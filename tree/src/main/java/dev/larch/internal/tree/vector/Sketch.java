package dev.larch.internal.tree.vector;

import static dev.larch.internal.tree.vector.Codes.HEADER;

/**
 * Guesses a query's cosine with a code from the code's signs alone, as RaBitQ does (Gao and Long 2024), but with no
 * rotation. A guess reads an eighth of the bytes, and is off by about 0.04 at 384 dimensions.
 *
 * <p>A <b>sketch</b> is a run of longs: one bit for each dimension, and then two floats, a factor and an offset that
 * turn a product with the signs into a guess.
 *
 * <p>An instance is a query, in four bits for each dimension. It is reused, and belongs to one thread at a time.
 */
public final class Sketch {
    private static final int PLANES = 4;

    /** Signs are padded to a multiple of so many longs. */
    private static final int BLOCK = 6;

    private static final int MOST = 7;
    private static final long LOW_BITS = 0x0101010101010101L;

    /** For each long of signs, the query's bits in those dimensions, lowest first, in two's complement. */
    private long[] planes = {};

    private int[] nibbles = {};
    private int total;
    private float step;
    private float signVariance;
    private float roundingVariance;

    /** The longs of one sketch. */
    public static int length(int dimensions) {
        return (dimensions + BLOCK * Long.SIZE - 1) / (BLOCK * Long.SIZE) * BLOCK + 1;
    }

    /** Writes a code's sketch, whose guesses are to be a multiple of the cosine, plus a constant. */
    public static void write(int[] code, float times, float plus, long[] into, int at) {
        for (int word = 0; word < Codes.width(code) / Long.SIZE; word++) {
            into[at + word] = plane(code, HEADER + 16 * word, 7);
        }
        int magnitude = Codes.magnitude(code);
        float factor = magnitude == 0 ? 0 : times / (Codes.scale(code) * magnitude);
        into[at + length(Codes.width(code)) - 1] =
                (long) Float.floatToRawIntBits(plus) << 32 | Float.floatToRawIntBits(factor);
    }

    /** In how many dimensions two sketches of a length have different signs. */
    public static int unlikeSigns(long[] a, int atA, long[] b, int atB, int length) {
        int count = 0;
        for (int word = 0; word < length - 1; word++) {
            count += Long.bitCount(a[atA + word] ^ b[atB + word]);
        }
        return count;
    }

    /** In about how many dimensions two vectors with a positive cosine have different signs: their angle's share of π. */
    public static int unlikeSigns(float cosine, int dimensions) {
        double distance = Math.max(0, 1 - cosine);
        return (int) (Math.sqrt(2 * distance) * (1 + distance / 10) * dimensions / Math.PI);
    }

    /** One bit of each of the 64 bytes in 16 ints. */
    private static long plane(int[] words, int from, int bit) {
        long plane = 0;
        for (int i = 0; i < 8; i++) {
            long pair = (long) words[from + 2 * i] << 32 | Integer.toUnsignedLong(words[from + 2 * i + 1]);
            plane |= (pair >>> bit & LOW_BITS) << i;
        }
        return plane;
    }

    /**
     * Takes a query, as {@link Codes#toQuery} writes it.
     *
     * @return about the error of a guess near 0, if the codes are as dense as the query
     */
    public float ask(int[] query, int dimensions) {
        if (nibbles.length != HEADER + query.length / 4) {
            nibbles = Codes.blank(query.length);
            planes = new long[PLANES * (length(query.length) - 1)];
        }
        int largest = Kernels.BEST.pack(query, MOST, nibbles);
        total = 0;
        for (int i = 0; i < PLANES * query.length / Long.SIZE; i++) {
            planes[i] = plane(nibbles, HEADER + 16 * (i / PLANES), i % PLANES);
            total += Long.bitCount(planes[i]) * (i % PLANES == 3 ? -8 : 1 << i % PLANES);
        }
        step = largest / (MOST * Codes.UNIT);
        float factor = 1 / Math.max(1, step * Codes.magnitude(nibbles));
        signVariance = Math.max(0, factor * factor - 1f / dimensions);
        roundingVariance = step * step / 12 * factor * factor * dimensions;
        return Math.max(0.6f * factor, doubt(0));
    }

    /** The typical error of a guess at a cosine. */
    public float doubt(float cosine) {
        return (float) Math.sqrt(signVariance * Math.max(0.05f, 1 - cosine * cosine) + roundingVariance);
    }

    /** The likeliest cosine of the query with a sketch's code. */
    public float guess(long[] sketches, int at) {
        long[] planes = this.planes;
        int words = planes.length / PLANES;
        // A loop of six rounds costs the JIT's code three times as much as its body does.
        int negative = block(sketches, at, planes, 0);
        for (int word = BLOCK; word < words; word += BLOCK) {
            negative += block(sketches, at + word, planes, PLANES * word);
        }
        long floats = sketches[at + words];
        return (total - 2 * negative) * step * Float.intBitsToFloat((int) floats)
                + Float.intBitsToFloat((int) (floats >>> 32));
    }

    /** The sum of the query's components where six longs of signs are negative. */
    private static int block(long[] signs, int at, long[] planes, int from) {
        return word(signs[at + 5], planes, from + 5 * PLANES)
                + word(signs[at], planes, from)
                + word(signs[at + 1], planes, from + PLANES)
                + word(signs[at + 2], planes, from + 2 * PLANES)
                + word(signs[at + 3], planes, from + 3 * PLANES)
                + word(signs[at + 4], planes, from + 4 * PLANES);
    }

    private static int word(long signs, long[] planes, int from) {
        return Long.bitCount(signs & planes[from])
                + 2 * Long.bitCount(signs & planes[from + 1])
                + 4 * Long.bitCount(signs & planes[from + 2])
                - 8 * Long.bitCount(signs & planes[from + 3]);
    }
}
