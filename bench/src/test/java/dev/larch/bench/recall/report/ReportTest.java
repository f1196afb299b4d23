package dev.larch.bench.recall.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportTest {
    private final Report report = new Report(Map.of("seed", 1));

    @Test
    void theTerminalRoundsAndAlignsWhatJsonKeepsExact() throws IOException {
        Table table = report.table("demo", "scores", "A note.");
        table.row().text("method", "larch").percent("score", 100.0 / 3);
        table.row().text("method", "flat").percent("score", 5).difference("lead", new Interval(2, -1, 4));

        assertThat(report.newText()).isEqualTo("""
                demo: scores
                A note.

                  method  score               lead
                  larch    33.3
                  flat      5.0  +2.0 [-1.0, +4.0]

                """);
        assertThat(report.newText()).isEmpty();
        var rows = new ObjectMapper().readTree(report.json()).at("/tables/0/rows");
        assertThat(rows.at("/0/score").asDouble()).isEqualTo(100.0 / 3);
        assertThat(rows.at("/1/lead/low").asDouble()).isEqualTo(-1);
    }

    @Test
    void namesFromAUsersFileStayText() {
        String name = "<script>\033[2J%s";
        Table table = report.table(name, name, name);
        table.row().text(name, name);
        table.plot(new Bars(name, Map.of(name, new Interval(1, 0, 2)), ""));
        table.plot(new Lines(name, List.of(name), Map.of(name, List.of(1.0)), ""));

        assertThat(report.html()).contains("&lt;script&gt;").doesNotContain("<script");
        assertThat(report.newText()).contains("<script>").doesNotContain("\033");
    }
}
