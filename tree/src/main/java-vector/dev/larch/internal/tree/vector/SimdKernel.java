package dev.larch.internal.tree.vector;

import static dev.larch.internal.tree.vector.Codes.HEADER;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.MAX;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The Vector API kernel, loaded by name. It keeps to 32-bit lanes: shifts are cheap on every processor and JDK, while
 * widening bytes is not.
 *
 * <p>No vector is passed to or from a method of ours. When C2 inlines a kernel into a large caller it may leave such a
 * method out, and then every vector becomes an object on the heap.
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
            IntVector x = IntVector.fromArray(INTS, code, HEADER + i);
            IntVector p0 = x.lanewise(LSHL, 24).lanewise(ASHR, 24).mul(IntVector.fromArray(INTS, wide, i));
            IntVector p1 = x.lanewise(LSHL, 16).lanewise(ASHR, 24).mul(IntVector.fromArray(INTS, wide, words + i));
            IntVector p2 = x.lanewise(LSHL, 8).lanewise(ASHR, 24).mul(IntVector.fromArray(INTS, wide, 2 * words + i));
            IntVector p3 = x.lanewise(ASHR, 24).mul(IntVector.fromArray(INTS, wide, 3 * words + i));
            sum = sum.add(p0.add(p1).add(p2.add(p3)));
        }
        return sum.reduceLanes(ADD);
    }

    @Override
    public int dotCodes(int[] a, int[] b) {
        IntVector sum = IntVector.zero(INTS);
        for (int i = HEADER; i < a.length; i += LANES) {
            IntVector x = IntVector.fromArray(INTS, a, i);
            IntVector y = IntVector.fromArray(INTS, b, i);
            IntVector p0 = x.lanewise(LSHL, 24)
                    .lanewise(ASHR, 24)
                    .mul(y.lanewise(LSHL, 24).lanewise(ASHR, 24));
            IntVector p1 = x.lanewise(LSHL, 16)
                    .lanewise(ASHR, 24)
                    .mul(y.lanewise(LSHL, 16).lanewise(ASHR, 24));
            IntVector p2 = x.lanewise(LSHL, 8)
                    .lanewise(ASHR, 24)
                    .mul(y.lanewise(LSHL, 8).lanewise(ASHR, 24));
            IntVector p3 = x.lanewise(ASHR, 24).mul(y.lanewise(ASHR, 24));
            sum = sum.add(p0.add(p1).add(p2.add(p3)));
        }
        return sum.reduceLanes(ADD);
    }

    @Override
    public void add(int[] code, int times, int[] wide) {
        int words = code.length - HEADER;
        for (int place = 0; place < 4; place++) {
            for (int i = 0; i < words; i += LANES) {
                int at = place * words + i;
                IntVector.fromArray(INTS, code, HEADER + i)
                        .lanewise(LSHL, 24 - 8 * place)
                        .lanewise(ASHR, 24)
                        .mul(times)
                        .add(IntVector.fromArray(INTS, wide, at))
                        .intoArray(wide, at);
            }
        }
    }

    @Override
    public int pack(int[] wide, int bound, int[] code) {
        int largest = largest(wide);
        float factor = (float) bound / largest;
        int words = code.length - HEADER;
        Arrays.fill(code, HEADER, code.length, 0);
        for (int place = 0; place < 4; place++) {
            for (int i = 0; i < words; i += LANES) {
                FloatVector component = (FloatVector)
                        IntVector.fromArray(INTS, wide, place * words + i).convert(I2F, 0);
                IntVector rounded = component.mul(factor).add(Codes.ROUNDER).reinterpretAsInts();
                rounded.and(0xFF)
                        .lanewise(LSHL, 8 * place)
                        .or(IntVector.fromArray(INTS, code, HEADER + i))
                        .intoArray(code, HEADER + i);
            }
        }
        return largest;
    }

    private static int largest(int[] wide) {
        IntVector largest = IntVector.broadcast(INTS, 1);
        for (int i = 0; i < wide.length; i += LANES) {
            largest = largest.max(IntVector.fromArray(INTS, wide, i).abs());
        }
        return largest.reduceLanes(MAX);
    }

    @Override
    public String toString() {
        return "vectorized (" + INTS.vectorBitSize() + " bits)";
    }
}
