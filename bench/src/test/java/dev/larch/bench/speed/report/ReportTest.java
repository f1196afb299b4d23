package dev.larch.bench.speed.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.larch.bench.speed.index.Contender;
import dev.larch.bench.speed.index.IndexResult;
import dev.larch.bench.speed.index.IndexResult.Curve;
import dev.larch.bench.speed.index.IndexResult.Point;
import dev.larch.bench.speed.index.Timing;
import dev.larch.bench.speed.sample.Sample;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static IndexResult result(Contender contender, int size, double insert, double search, double comparisons) {
        Point point = new Point(20, 0.96, comparisons, Timing.of(List.of(search)));
        Curve curve = new Curve(
                contender.label(),
                List.of(point),
                point,
                contender == Contender.JVECTOR
                        ? null
                        : new Point(90, 0.99, 4 * comparisons, Timing.of(List.of(search + 100))));
        return new IndexResult(contender, size, "25", "kernel", Timing.of(List.of(insert)), 500, List.of(curve), null);
    }

    private static Report report(IndexResult... results) {
        return Report.of(new Measurements(
                Sample.SYNTHETIC, 384, 9000, List.of(results), List.of(), null, null, null, List.of()));
    }

    @Test
    void eachSpeedupIsOverTheGraphPeerThatIsFastestAtIt(@TempDir Path folder) throws IOException {
        report(
                        result(Contender.LARCH, 1000, 5, 5, 200),
                        result(Contender.LARCH, 9000, 10, 20, 300),
                        result(Contender.LUCENE, 1000, 1, 1, 200),
                        result(Contender.LUCENE, 9000, 50, 90, 300),
                        result(Contender.JVECTOR, 9000, 70, 30, 300),
                        result(Contender.LUCENE_16_32, 9000, 8, 24, 300),
                        result(Contender.LANGCHAIN4J, 9000, 1, 9000, 9000))
                .write(folder.resolve("speed.json"), folder);

        JsonNode json = new ObjectMapper().readTree(folder.resolve("speed.json").toFile());
        assertThat(json.get("insertSpeedup").asDouble()).isEqualTo(5);
        assertThat(json.get("searchSpeedup").asDouble()).isEqualTo(1.5);
        assertThat(json.get("searchSpeedup99").asDouble()).isEqualTo(190.0 / 120);
        assertThat(json.get("targets"))
                .filteredOn(target -> target.get("key").asText().equals("frontier"))
                .singleElement()
                .satisfies(
                        target -> assertThat(target.get("measured").asDouble()).isEqualTo(1.2));
        assertThat(folder.resolve("frontier.svg")).content().contains("lucene-16-32");
        assertThat(json.get("recall").asDouble()).isEqualTo(0.96);
        assertThat(folder.resolve("search-time.svg"))
                .content()
                .contains("synthetic", "lucene")
                .doesNotContain("NaN");
    }

    @Test
    void withoutPeersThereIsNoSpeedup() {
        Report report = report(result(Contender.LARCH, 9000, 10, 20, 300));

        assertThat(report.insertSpeedup()).isNull();
        assertThat(report.searchSpeedup()).isNull();
    }

    @Test
    void onlyACountedTargetFailsTheCheck() {
        IndexResult small = result(Contender.LARCH, 1000, 5, 5, 200);
        Report slow =
                report(small, result(Contender.LARCH, 9000, 10, 20, 600), result(Contender.LUCENE, 9000, 1, 1, 1));
        StringWriter table = new StringWriter();
        slow.print(new PrintWriter(table));

        assertThat(table.toString()).contains("SYNTHETIC", "MISSED");
        assertThat(slow.missesACount()).isFalse();
        assertThat(report(small, result(Contender.LARCH, 9000, 10, 20, 601)).missesACount())
                .isTrue();
    }
}
