package dev.larch.internal.tree.vector;

import static dev.larch.internal.tree.vector.Codes.HEADER;

/** Plain Java, unrolled by four, for a JVM without the Vector API. */
final class ScalarKernel implements Kernel {
    @Override
    public float dot(float[] a, float[] b) {
        float s0 = 0;
        float s1 = 0;
        float s2 = 0;
        float s3 = 0;
        int i = 0;
        for (; i + 3 < a.length; i += 4) {
            s0 += a[i] * b[i];
            s1 += a[i + 1] * b[i + 1];
            s2 += a[i + 2] * b[i + 2];
            s3 += a[i + 3] * b[i + 3];
        }
        for (; i < a.length; i++) {
            s0 += a[i] * b[i];
        }
        return (s0 + s1) + (s2 + s3);
    }

    @Override
    public int dotWide(int[] code, int[] wide) {
        int words = code.length - HEADER;
        int sum = 0;
        for (int i = 0; i < words; i++) {
            int word = code[HEADER + i];
            sum += (word << 24 >> 24) * wide[i]
                    + (word << 16 >> 24) * wide[words + i]
                    + (word << 8 >> 24) * wide[2 * words + i]
                    + (word >> 24) * wide[3 * words + i];
        }
        return sum;
    }

    @Override
    public int dotCodes(int[] a, int[] b) {
        int sum = 0;
        for (int i = HEADER; i < a.length; i++) {
            int x = a[i];
            int y = b[i];
            sum += (x << 24 >> 24) * (y << 24 >> 24)
                    + (x << 16 >> 24) * (y << 16 >> 24)
                    + (x << 8 >> 24) * (y << 8 >> 24)
                    + (x >> 24) * (y >> 24);
        }
        return sum;
    }

    @Override
    public void add(int[] code, int times, int[] wide) {
        int words = code.length - HEADER;
        for (int i = 0; i < words; i++) {
            int word = code[HEADER + i];
            wide[i] += (word << 24 >> 24) * times;
            wide[words + i] += (word << 16 >> 24) * times;
            wide[2 * words + i] += (word << 8 >> 24) * times;
            wide[3 * words + i] += (word >> 24) * times;
        }
    }

    @Override
    public int pack(int[] wide, int bound, int[] code) {
        int largest = 1;
        for (int component : wide) {
            largest = Math.max(largest, Math.abs(component));
        }
        float factor = (float) bound / largest;
        int words = code.length - HEADER;
        for (int i = 0; i < words; i++) {
            code[HEADER + i] = lowByte(wide[i], factor)
                    | lowByte(wide[words + i], factor) << 8
                    | lowByte(wide[2 * words + i], factor) << 16
                    | lowByte(wide[3 * words + i], factor) << 24;
        }
        return largest;
    }

    private static int lowByte(int component, float factor) {
        return Float.floatToRawIntBits(component * factor + Codes.ROUNDER) & 0xFF;
    }

    @Override
    public String toString() {
        return "scalar";
    }
}
