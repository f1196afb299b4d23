package dev.larch.importers.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.larch.Feedback;
import dev.larch.Link;
import dev.larch.Memory;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryJsonTest {
    private static final Instant MARCH = Instant.parse("2024-03-08T13:56:00.123456789Z");

    @Test
    void everyFieldSurvivesARoundTrip() {
        Memory first =
                Memory.builder().id("a").text("old").pinned(true).time(MARCH).build();
        Memory memory = Memory.builder()
                .id("a")
                .version(2)
                .text("red \u001b[31m \u009b half \ud83d whole \ud83d\ude00 \\u001b")
                .speaker("Ada")
                .time(MARCH)
                .session("1")
                .metadata("list", Arrays.asList(1, 2.0, 1e300, null, true, Map.of("deep", "er")))
                .metadata("exact", new BigDecimal("0.12345678901234567890123"))
                .metadata("seconds", 1_700_000_001.0)
                .key("home")
                .kind(Memory.Kind.SEMANTIC)
                .expires(MARCH.plusSeconds(1))
                .searchable(false)
                .attachment(URI.create("file:///a%20b.png"), "image/png")
                .tags(List.of("x", "y"))
                .links(List.of(Link.of(Link.DEPENDS_ON, "b", 3), Link.of("see", "c")))
                .feedback(List.of(Feedback.of(Feedback.Type.LIKE, "where?", MARCH)))
                .vector(new float[] {0.1f, -0.0f, 7.038531e-26f, Float.MIN_VALUE})
                .payload(new byte[] {0, -1, 7})
                .history(List.of(first))
                .build();

        String line = Json.write(MemoryJson.write(memory));

        assertThat(line).doesNotContain("\u001b", "\u009b");
        assertThat(MemoryJson.read(Json.parse(line))).isEqualTo(memory);
    }

    @Test
    void absentFieldsAreLeftOut() {
        assertThat(Json.write(MemoryJson.write(Memory.builder().text("hi").build())))
                .isEqualTo("{\"text\":\"hi\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"text": 5}                      | "text" is a number; expected a string
            {"text": " "}                    | blank
            {"txet": "a"}                    | has a field "txet"
            {"text": "a", "time": "soon"}    | "time" is "soon"
            {"text": "a", "vector": [NaN]}   | NaN at index 0
            {"text": "a", "kind": "odd"}     | episodic, semantic, procedural
            {"text": "a", "text": "b"}       | Duplicate field
            {"text": "a"                     | cut off
            [1]                              | is an array; expected an object
            """)
    void aWrongMemoryIsRefusedWithItsCause(String json, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MemoryJson.read(Json.parse(json)))
                .withMessageContaining(cause);
    }
}
