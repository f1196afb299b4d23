package dev.larch.bench.speed.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.bench.data.DataException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitTest {
    @ParameterizedTest
    @CsvSource({"2000, 3000, 1000", "2500, 9000, 1000", "900, 1000, 100", "300, 9000, 300"})
    void queriesAreHeldOutFromAmongTheStoredLines(int size, int lines, int queries) {
        Split split = Split.of(Sample.open(Sample.SYNTHETIC, lines, 2), size);
        IntStream stored = IntStream.range(0, size).map(split::line);
        IntStream asked = IntStream.range(0, split.queries()).map(split::queryLine);

        assertThat(IntStream.concat(stored, asked).sorted().toArray())
                .isEqualTo(IntStream.range(0, size + queries).toArray());
    }

    @Test
    void aSyntheticLineIsTheSameWhateverTheSamplesLength() {
        Sample few = Sample.open(Sample.SYNTHETIC, 10, 16);
        Sample many = Sample.open(Sample.SYNTHETIC, 1000, 16);

        assertThat(few.vector(7)).isEqualTo(many.vector(7)).isNotEqualTo(many.vector(8));
        assertThat(few.text(7)).isEqualTo(many.text(7)).isNotEqualTo(many.text(8));
    }

    @Test
    void aSizeThatTheTextCannotFillIsRefused() {
        assertThatThrownBy(() -> Split.of(Sample.open(Sample.SYNTHETIC, 100, 2), 100))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("needs 101 lines");
    }
}
