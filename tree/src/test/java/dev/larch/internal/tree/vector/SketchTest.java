package dev.larch.internal.tree.vector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SketchTest {
    private static final int PAIRS = 200;

    @ParameterizedTest
    @CsvSource({"384, 0", "384, 0.9", "200, 0.5", "1024, 0.5", "1536, 0.7"})
    void aGuessIsUnbiasedAndAsFarOffAsItsDoubtSays(int dimensions, double cosine) {
        Random random = new Random(1);
        int length = Sketch.length(dimensions);
        Sketch sketch = new Sketch();
        double sum = 0;
        double squares = 0;
        double unlike = 0;
        for (int pair = 0; pair < PAIRS; pair++) {
            int[] a = new int[Codes.width(dimensions)];
            int[] b = new int[a.length];
            double unit = (1 << 17) / Math.sqrt(dimensions);
            for (int i = 0; i < dimensions; i++) {
                a[i] = (int) (unit * random.nextGaussian());
                b[i] = (int) (cosine * a[i] + Math.sqrt(1 - cosine * cosine) * unit * random.nextGaussian());
            }
            long[] sketches = new long[2 * length];
            Sketch.write(Codes.of(a), 1, 0, sketches, 0);
            Sketch.write(Codes.of(b), 1, 0, sketches, length);
            sketch.ask(a, dimensions);
            double off = sketch.guess(sketches, length) - Codes.cosine(Codes.of(b), a);
            sum += off;
            squares += off * off;
            unlike += Sketch.unlikeSigns(sketches, 0, sketches, length, length);

            float plain = sketch.guess(sketches, 0);
            Sketch.write(Codes.of(a), 0.5f, 0.25f, sketches, 0);
            assertThat(sketch.guess(sketches, 0)).isCloseTo(plain / 2 + 0.25f, within(1e-5f));
        }

        double doubt = sketch.doubt((float) cosine);
        assertThat(sum / PAIRS).isCloseTo(0, within(doubt / 4));
        assertThat(Math.sqrt(squares / PAIRS)).isCloseTo(doubt, within(doubt / 4));
        assertThat(unlike / PAIRS).isCloseTo(Sketch.unlikeSigns((float) cosine, dimensions), within(0.02 * dimensions));
    }
}
