package dev.larch.internal.tree.vector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kernel against slow, obvious code. */
class KernelTest {
    private static final List<Kernel> KERNELS = List.of(Kernels.SCALAR, Kernels.BEST);

    private final Random random = new Random(1);

    @Test
    void theTestsRunOnTheVectorizedKernel() {
        assertThat(Kernels.vectorized()).as(Kernels.describe()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 4, 31, 32, 33, 64, 65, 384, 1536})
    void floatsMultiplyAsInAPlainLoop(int dimensions) {
        float[] a = unit(dimensions);
        float[] b = unit(dimensions);
        for (Kernel kernel : KERNELS) {
            assertThat((double) kernel.dot(a, b)).isCloseTo(dot(a, b), within(1e-6));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 128, 384, 1536})
    void codesMultiplyAndAddAsTheirBytesDo(int width) {
        int[] a = random.ints(Codes.HEADER + width / 4).toArray();
        int[] b = random.ints(a.length).toArray();
        int[] wide = random.ints(width, -9000, 9000).toArray();
        for (Kernel kernel : KERNELS) {
            int[] sum = wide.clone();
            kernel.add(a, -3, sum);

            assertThat(sum)
                    .isEqualTo(IntStream.range(0, width)
                            .map(i -> wide[i] - 3 * at(a, i))
                            .toArray());
            assertThat(kernel.dotWide(a, wide))
                    .isEqualTo(IntStream.range(0, width)
                            .map(i -> at(a, i) * wide[i])
                            .sum());
            assertThat(kernel.dotCodes(a, b))
                    .isEqualTo(IntStream.range(0, width)
                            .map(i -> at(a, i) * at(b, i))
                            .sum());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 254, 100_000, Integer.MAX_VALUE})
    void packingScalesTheLargestComponentTo127AndRounds(int range) {
        int[] wide = random.ints(192, 1 - range, range).toArray();
        float factor =
                127f / Math.max(1, Arrays.stream(wide).map(Math::abs).max().orElseThrow());
        for (Kernel kernel : KERNELS) {
            int[] code = random.ints(Codes.HEADER + 48).toArray();
            int tag = code[Codes.TAG];
            kernel.pack(wide, Byte.MAX_VALUE, code);

            assertThat(IntStream.range(0, 192).map(i -> at(code, i)).toArray())
                    .isEqualTo(Arrays.stream(wide)
                            .map(x -> (int) Math.rint(x * factor))
                            .toArray());
            assertThat(code[Codes.TAG]).isEqualTo(tag);
            assertThat(Codes.magnitude(code))
                    .isEqualTo(IntStream.range(0, 192)
                            .map(i -> Math.abs(at(code, i)))
                            .sum());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 50, 384, 8192})
    void aCodeGivesCosinesWithinItsStatedError(int dimensions) {
        for (int i = 0; i < 30; i++) {
            float[] a = unit(dimensions);
            float[] b = unit(dimensions);
            int[] code = code(a);
            float bound = Codes.maxError(code, (float) Math.sqrt(dimensions));

            assertThat(bound).isLessThan(0.03f);
            assertThat((double) Codes.cosine(code, query(b))).isCloseTo(dot(a, b), within((double) bound));
            assertThat((double) Codes.similarity(code, code(b))).isCloseTo(dot(a, b), within(0.008));
            assertThat(dot(a, Codes.decode(code, dimensions))).isCloseTo(1, within(1e-4));
        }
    }

    @Test
    void theLargestProductDoesNotOverflow() {
        float[] level = new float[Codes.MAX_DIMENSIONS];
        Arrays.fill(level, (float) (1 / Math.sqrt(level.length)));

        assertThat(Codes.cosine(code(level), query(level))).isCloseTo(1, within(0.001f));
    }

    private static int at(int[] code, int dimension) {
        int words = code.length - Codes.HEADER;
        return (byte) (code[Codes.HEADER + dimension % words] >> (8 * (dimension / words)));
    }

    private static int[] query(float[] unit) {
        int[] query = new int[Codes.width(unit.length)];
        Codes.toQuery(unit, query);
        return query;
    }

    private static int[] code(float[] unit) {
        int[] code = Codes.blank(unit.length);
        Codes.encode(query(unit), code);
        return code;
    }

    private float[] unit(int dimensions) {
        float[] vector = new float[dimensions];
        for (int i = 0; i < dimensions; i++) {
            vector[i] = (float) random.nextGaussian();
        }
        double length = Math.sqrt(dot(vector, vector));
        for (int i = 0; i < dimensions; i++) {
            vector[i] = (float) (vector[i] / length);
        }
        return vector;
    }

    private static double dot(float[] a, float[] b) {
        return IntStream.range(0, a.length)
                .mapToDouble(i -> (double) a[i] * b[i])
                .sum();
    }
}
