package dev.larch.bench.speed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpeedCommandTest {
    @ParameterizedTest
    @CsvSource({
        "--texts, missing.txt, missing.txt does not exist",
        "--sizes, 5, must be from 200",
        "--dimensions, 0, must be from 2",
        "--json, ., is a folder",
        "--parts, all, --parts"
    })
    void badUsageGetsAMessage(String option, String value, String message, @TempDir Path out) {
        StringWriter errors = new StringWriter();
        PrintWriter writer = new PrintWriter(errors, true);

        assertThat(SpeedCommand.run(writer, writer, "--out", out.toString(), option, value))
                .isEqualTo(2);
        assertThat(errors.toString()).contains(message).doesNotContain("\tat ");
    }

    @Test
    void aShortFileIsMeasuredAtTheLargestSizeThatItFills() {
        assertThat(SpeedCommand.fit(List.of(2000, 20_000), 21_000)).containsExactly(2000, 20_000);
        assertThat(SpeedCommand.fit(List.of(2000, 20_000), 5000)).containsExactly(2000, 4500);
        assertThatThrownBy(() -> SpeedCommand.fit(List.of(2000), 100)).hasMessageContaining("100 lines");
    }
}
