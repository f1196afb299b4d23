package dev.larch.bench.recall;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.larch.Summarizer;
import dev.larch.bench.data.Samples;
import dev.larch.testing.Reply;
import dev.larch.testing.ScriptedServer;
import dev.larch.testing.WordEmbedder;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecallCommandTest {
    private static final String WORDS = "--embedder=" + WordEmbedder.class.getName();

    /** Plugged in by its name. */
    public static final class FirstPart implements Summarizer {
        @Override
        public String summarize(Request request) {
            return request.parts().get(0);
        }
    }

    private record Run(int status, String out, String err, String json) {
        JsonNode rows(String table) throws IOException {
            assertThat(status).as(err).isZero();
            for (JsonNode one : new ObjectMapper().readTree(json).get("tables")) {
                if (one.get("name").asText().equals(table)) {
                    return one.get("rows");
                }
            }
            throw new AssertionError("No table " + table + " in " + out);
        }

        double figure(String table, String row, String column) throws IOException {
            for (JsonNode cells : rows(table)) {
                if (cells.elements().next().asText().equals(row)) {
                    return cells.get(column).asDouble();
                }
            }
            throw new AssertionError("No row " + row + " in " + out);
        }
    }

    @TempDir
    Path folder;

    @Test
    @Tag("slow")
    void withoutDataEveryMethodRunsOnTheDemoAndLarchBeatsFlatSearch() throws IOException {
        Path html = folder.resolve("report.html");

        Run run = run(WORDS, "--html=" + html);

        assertThat(run.rows("scores"))
                .hasSize(12)
                .allMatch(row -> row.get("recall@10").asDouble() > 0);
        assertThat(run.figure("scores", "larch", "recall@10")).isGreaterThan(run.figure("scores", "flat", "recall@10"));
        assertThat(run.figure("scores", "raptor", "comparisons"))
                .isGreaterThan(run.figure("scores", "flat", "comparisons"));
        assertThat(run.figure("trees", "memtree", "texts embedded"))
                .isGreaterThan(run.figure("trees", "larch, topic", "texts embedded"));
        assertThat(Files.readString(html)).contains("<svg", "hat-guided").doesNotContain("src=", "<link", "NaN");
    }

    @Test
    @Tag("slow")
    void everyStudyRunsAndTheSameSeedRepeatsItsFigures() throws IOException {
        Path lines = Files.write(
                folder.resolve("lines.txt"),
                IntStream.range(0, 60)
                        .mapToObj(i -> "Table " + i + " is booked.")
                        .toList());
        String[] args = {
            WORDS,
            locomo(),
            "--targets",
            "--ablation",
            "--sweep",
            "--feedback",
            "--summaries",
            "--calls",
            "--distractors=" + lines,
            "--distractor-count=60",
            "-k=2"
        };

        Run run = run(args);

        assertThat(run.rows("ablation").findValuesAsText("without")).contains("cosine", "links", "time tree");
        assertThat(run.rows("sweep")).hasSize(12);
        assertThat(run.figure("feedback", "rated", "questions")).isEqualTo(2);
        assertThat(run.figure("session summaries", "ROUGE-1", "summary"))
                .isGreaterThan(run.figure("session summaries", "ROUGE-1", "opening"));
        assertThat(run.figure("distractors", "flat-hybrid", "comparisons")).isGreaterThanOrEqualTo(65);
        assertThat(run.rows("model calls")).hasSize(3);
        assertThat(run.rows("targets").findValuesAsText("figure")).contains("larch", "change after feedback, rated");
        assertThat(run(args).json()).isEqualTo(run.json());
    }

    @Test
    void theFirstLevelIsScoredBesideOfflineClusteringAndThePublishedRule() throws IOException {
        List<String> subjects = List.of("kayak paddle", "violin sonata", "tomato compost");
        String line = "{\"text\": \"%s n%d\", \"speaker\": \"%s\", \"metadata\": {\"subject\": \"%1$s\"}}";
        Path labelled = Files.write(
                folder.resolve("labelled.jsonl"),
                IntStream.range(0, 60)
                        .mapToObj(i -> line.formatted(subjects.get(i % 3), i, i % 2 == 0 ? "Ada" : "Ben"))
                        .toList());

        Run run = run(WORDS, "--subjects=" + labelled, "--topics", "--upkeep");

        assertThat(run.figure("subjects of topics", "larch", "agreement")).isGreaterThan(90);
        assertThat(run.figure("subjects of topics", "larch", "main speaker")).isLessThan(55);
        assertThat(run.rows("speakers of topics").findValuesAsText("method"))
                .contains("larch", "k-means", "Ward", "published rule");
        assertThat(run.figure("order of arrival", "the subjects", "least")).isGreaterThan(80);
        assertThat(run.figure("summaries to refresh", "80", "mean")).isBetween(2.0, 20.0);
    }

    @Test
    @Tag("slow")
    void aSummarizerOfOnesOwnWritesForLarchAndForRaptor() throws IOException {
        Run run = run(WORDS, "--methods=raptor,larch", "--targets", "--summarizer=" + FirstPart.class.getName());

        assertThat(run.figure("trees", "larch, time", "summarizer calls")).isPositive();
        assertThat(run.figure("trees", "raptor", "summarizer calls")).isPositive();
    }

    @Test
    void anEndpointEmbedsAnswersAndJudgesAndOneBadReplyLosesOneQuestion() throws IOException {
        try (ScriptedServer server = new ScriptedServer()) {
            String endpoint = "--endpoint=" + server.url();
            assertThat(run(locomo(), endpoint, "--embedding-model=m", "--methods=flat")
                            .figure("scores", "flat", "recall@10"))
                    .isEqualTo(100);
            assertThat(server.lastRequest().path()).endsWith("/embeddings");
            server.next(
                    Reply.text("<think>Hm.</think>The builder"),
                    Reply.text("RIGHT"),
                    Reply.text("It was cut o", "length"),
                    Reply.text("Monday"),
                    Reply.text("Wrong."));

            Run run = run(WORDS, locomo(), endpoint, "--chat-model=m", "--answers", "--methods=larch");

            assertThat(run.rows("answers").findValue("word F1").path("mean").asDouble())
                    .isEqualTo(100.0 / 3);
            assertThat(run.figure("answers", "larch", "judged right")).isEqualTo(100.0 / 3);
            assertThat(run.figure("answers", "larch", "reasoning misses")).isEqualTo(1);
            assertThat(run.figure("answers", "larch", "failed calls")).isEqualTo(1);
            assertThat(server.requests().get(server.requests().size() - 2).prompt())
                    .contains("[2023-06-02] Olek: My bees swarmed", "When did the bees swarm?");
        }
    }

    @Test
    void aModelThatSaysOneWordInEveryPartCostsASampleNothing() throws IOException {
        try (ScriptedServer server = new ScriptedServer()) {
            server.otherwise(Reply.text("BOTH"));

            Run run = run(WORDS, locomo(), "--endpoint=" + server.url(), "--chat-model=m", "--parts", "--sample=2");

            assertThat(run.figure("model parts", "found@10, walking", "questions"))
                    .isEqualTo(2);
            assertThat(run.figure("model parts", "found@10, walking", "model"))
                    .isPositive()
                    .isEqualTo(run.figure("model parts", "found@10", "no model"));
            assertThat(run.rows("model's calls").findValue("faults").asInt()).isZero();
        }
    }

    @Test
    void aServerThatKeepsRefusingEndsTheRunAndKeepsTheScores() throws IOException {
        try (ScriptedServer server = new ScriptedServer()) {
            server.otherwise(Reply.status(401, "{}"));

            Run run = run(WORDS, locomo(), "--endpoint=" + server.url(), "--chat-model=m", "--answers");

            assertThat(run.status()).isEqualTo(1);
            assertThat(run.err()).contains("401");
            assertThat(run.json()).contains("recall@10");
        }
    }

    @Test
    void badUsageGetsOneLineBeforeAnyWork() throws IOException {
        Map<String, String> causes = Map.of(
                "--methods=lurch",
                "Choose from larch",
                "--locomo=" + folder.resolve("absent.json"),
                "does not exist",
                "--data=" + folder,
                "has no folder",
                "--memories=m.jsonl",
                "give both",
                "--answers",
                "--chat-model",
                "--summaries",
                "--locomo",
                "--embedder=java.lang.String",
                "does not implement",
                "--html=" + folder.resolve("absent/r.html"),
                "folder is missing",
                "-k=0",
                "1 to 50",
                "--theta0=2",
                "2");
        for (var cause : causes.entrySet()) {
            Run run = run(cause.getKey());

            assertThat(run.status()).as(cause.getKey()).isEqualTo(2);
            assertThat(run.err()).contains(cause.getValue()).hasLineCount(1);
            assertThat(run.out()).isEmpty();
        }
    }

    private String locomo() throws IOException {
        return "--locomo=" + Files.writeString(folder.resolve("locomo.json"), Samples.LOCOMO);
    }

    @Test
    @Tag("slow")
    void aFitWritesATableForEachModeWithTheTreesRowsInItsOwnAlone() throws IOException {
        Run run = run(WORDS, "--fit=" + folder);

        assertThat(run.figure("fit", "demo", "larch")).isGreaterThan(60);
        assertThat(Files.readString(folder.resolve("tree.tsv"))).contains("\nCOSINE\t", "\nNEIGHBOUR_TERMS\t");
        assertThat(Files.readString(folder.resolve("flat-hybrid.tsv")))
                .contains("\nCOSINE\t")
                .doesNotContain("NEIGHBOUR");
    }

    @Test
    @Tag("slow")
    void questionsAboutWhatWasNeverSaidAreFlaggedMoreOftenThanAnswerableOnes() throws IOException {
        JsonNode row = run(WORDS, "--never-said").rows("never said").get(0);

        assertThat(row.get("recall").asDouble())
                .isGreaterThan(row.get("false alarms").asDouble() + 20);
    }

    @Test
    @Tag("slow")
    void aFigureThatFallsBelowItsRecordFailsTheRun() throws IOException {
        Path record = folder.resolve("figures.tsv");
        assertThat(run(WORDS, "--contexts", "--record=" + record).status()).isZero();
        assertThat(run(WORDS, "--contexts", "--hold-to=" + record).status()).isZero();

        Files.writeString(record, Files.readString(record).replaceFirst("(larch, first\t)[\\d.]+", "$1100.0"));
        Run fallen = run(WORDS, "--contexts", "--hold-to=" + record);

        assertThat(fallen.status()).isOne();
        assertThat(fallen.out()).contains("larch, first");
    }

    private Run run(String... args) throws IOException {
        Path json = Files.writeString(folder.resolve("report.json"), "");
        List<String> all = new ArrayList<>(List.of(args));
        all.addAll(List.of("--cache=" + folder.resolve("cache"), "--json=" + json));
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = RecallCommand.run(new PrintWriter(out), new PrintWriter(err), all.toArray(String[]::new));
        return new Run(status, out.toString(), err.toString(), Files.readString(json));
    }
}
