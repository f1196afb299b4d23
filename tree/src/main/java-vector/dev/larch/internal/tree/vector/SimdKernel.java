package dev.larch.internal.tree.vector;

import static dev.larch.internal.tree.vector.Codes.HEADER;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.MAX;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The Vector API kernel, loaded by name. It keeps to 32-bit lanes: shifts are cheap on every processor and JDK, while
 * widening bytes is not.
 */
final class SimdKernel implements Kernel {
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final int LANES = INTS.length();

    SimdKernel() {
        if (LANES < 4 || LANES > 16) {
            throw new UnsupportedOperationException("vectors have " + INTS.vectorBitSize() + " bits, not 128 to 512");
        }
    }

    @Override
    public float dot(float[] a, float[] b) {
        int step = FLOATS.length();
        FloatVector even = FloatVector.zero(FLOATS);
        FloatVector odd = even;
        int i = 0;
        for (; i <= a.length - 2 * step; i += 2 * step) {
            even = even.add(FloatVector.fromArray(FLOATS, a, i).mul(FloatVector.fromArray(FLOATS, b, i)));
            odd = odd.add(FloatVector.fromArray(FLOATS, a, i + step).mul(FloatVector.fromArray(FLOATS, b, i + step)));
        }
        float sum = even.add(odd).reduceLanes(ADD);
        for (; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    @Override
    public int dotWide(int[] code, int[] wide) {
        int words = code.length - HEADER;
        IntVector sum = IntVector.zero(INTS);
        for (int i = 0; i < words; i += LANES) {
            IntVector word = load(code, HEADER + i);
            IntVector low = signedByte(word, 0)
                    .mul(load(wide, i))
                    .add(signedByte(word, 1).mul(load(wide, words + i)));
            IntVector high = signedByte(word, 2)
                    .mul(load(wide, 2 * words + i))
                    .add(word.lanewise(ASHR, 24).mul(load(wide, 3 * words + i)));
            sum = sum.add(low.add(high));
        }
        return sum.reduceLanes(ADD);
    }

    @Override
    public int dotCodes(int[] a, int[] b) {
        IntVector sum = IntVector.zero(INTS);
        for (int i = HEADER; i < a.length; i += LANES) {
            IntVector x = load(a, i);
            IntVector y = load(b, i);
            IntVector low =
                    signedByte(x, 0).mul(signedByte(y, 0)).add(signedByte(x, 1).mul(signedByte(y, 1)));
            IntVector high = signedByte(x, 2)
                    .mul(signedByte(y, 2))
                    .add(x.lanewise(ASHR, 24).mul(y.lanewise(ASHR, 24)));
            sum = sum.add(low.add(high));
        }
        return sum.reduceLanes(ADD);
    }

    @Override
    public void add(int[] code, int times, int[] wide) {
        int words = code.length - HEADER;
        for (int place = 0; place < 4; place++) {
            for (int i = 0; i < words; i += LANES) {
                int at = place * words + i;
                signedByte(load(code, HEADER + i), place)
                        .mul(times)
                        .add(load(wide, at))
                        .intoArray(wide, at);
            }
        }
    }

    @Override
    public void pack(int[] wide, int[] code) {
        float factor = 127f / largest(wide);
        int words = code.length - HEADER;
        for (int i = 0; i < words; i += LANES) {
            load(code, HEADER + i).and(0).intoArray(code, HEADER + i);
        }
        for (int place = 0; place < 4; place++) {
            for (int i = 0; i < words; i += LANES) {
                FloatVector component =
                        (FloatVector) load(wide, place * words + i).convert(I2F, 0);
                IntVector rounded = component.mul(factor).add(Codes.ROUNDER).reinterpretAsInts();
                rounded.and(0xFF)
                        .lanewise(LSHL, 8 * place)
                        .or(load(code, HEADER + i))
                        .intoArray(code, HEADER + i);
            }
        }
    }

    private static int largest(int[] wide) {
        IntVector largest = IntVector.broadcast(INTS, 1);
        for (int i = 0; i < wide.length; i += LANES) {
            largest = largest.max(load(wide, i).abs());
        }
        return largest.reduceLanes(MAX);
    }

    private static IntVector load(int[] array, int index) {
        return IntVector.fromArray(INTS, array, index);
    }

    private static IntVector signedByte(IntVector word, int place) {
        return word.lanewise(LSHL, 24 - 8 * place).lanewise(ASHR, 24);
    }

    @Override
    public String toString() {
        return "vectorized (" + INTS.vectorBitSize() + " bits)";
    }
}
