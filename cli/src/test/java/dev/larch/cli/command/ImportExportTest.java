package dev.larch.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Embedder;
import dev.larch.cli.CliTest;
import dev.larch.cli.WordEmbedder;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ImportExportTest extends CliTest {
    private static String lines(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "{\"text\": \"note " + i + "\"}\n")
                .collect(Collectors.joining());
    }

    @Test
    void importingAgainAddsOnlyWhatIsNew() {
        assertThat(cli.ok("import", cli.file("part.jsonl", lines(3))).out()).contains("Stored 3 memories");
        assertThat(cli.ok("import", cli.file("whole.jsonl", lines(600))).out())
                .contains("Stored 597 memories", "3 were there");
        assertThat(cli.ok("export").each("text"))
                .hasSize(600)
                .startsWith("note 0", "note 1")
                .endsWith("note 599");
    }

    @Test
    void anImportWhoseEmbedderFailedHalfwayStoresAndEmbedsNothingTwiceWhenItIsRepeated() {
        String file = cli.file("a.jsonl", lines(600));
        Embedder words = new WordEmbedder();
        List<String> embedded = new CopyOnWriteArrayList<>();
        AtomicBoolean down = new AtomicBoolean(true);
        cli.embedder = () -> new Embedder() {
            @Override
            public String id() {
                return words.id();
            }

            @Override
            public int dimensions() {
                return words.dimensions();
            }

            @Override
            public List<float[]> embed(List<String> texts) {
                if (texts.contains("note 599") && down.getAndSet(false)) {
                    throw new IllegalStateException("The server is down.");
                }
                embedded.addAll(texts);
                return words.embed(texts);
            }
        };

        assertThat(cli.run("import", file).err()).contains("Stopped after 512 memories");
        cli.ok("import", file);

        assertThat(cli.ok("export").each("text")).hasSize(600).doesNotHaveDuplicates();
        assertThat(embedded).filteredOn(text -> text.startsWith("note")).hasSize(600);
    }

    @Test
    void anImportedTurnIsDatedWhenItWasSaidWhateverItsTextSays() {
        String turn = "{\"text\": \"I moved last week.\", \"speaker\": \"Ada\", \"time\": \"2023-05-08T13:56:00Z\"}";

        cli.ok("import", cli.file("a.jsonl", turn));

        assertThat(cli.ok("export").each("time")).containsExactly("2023-05-08T13:56:00Z");
        assertThat(cli.ok("recall", "--context", "When did Ada move?").lines())
                .containsExactly("[2023-05-08] Ada: I moved last week [2023-05-01 to 2023-05-07].");
    }

    @Test
    void aBadLineAfterManyGoodOnesStoresNothing() {
        String file = cli.file("a.jsonl", lines(600) + "{\"text\": \"a\", \"vector\": [1, 2]}\n");

        assertThat(cli.refused("import", file)).contains("line 601", "2 dimensions", "64");
        assertThat(cli.ok("export").out()).isEmpty();
    }

    @Test
    void aDryRunMakesNoStore() {
        assertThat(cli.ok("import", "--dry-run", cli.file("a.jsonl", lines(12))).out())
                .contains("note 9", "Read 12")
                .doesNotContain("note 10");
        assertThat(home.resolve(".larch")).doesNotExist();
    }

    @Test
    @Timeout(60)
    void eachLineIsAcknowledgedBeforeTheNextIsSent() throws Exception {
        Pipe in = Pipe.open();
        Pipe out = Pipe.open();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        CompletableFuture<Integer> status = CompletableFuture.supplyAsync(
                () -> cli.run(
                        Channels.newInputStream(in.source()),
                        Channels.newOutputStream(out.sink()),
                        err,
                        "import",
                        "--ack",
                        "-"),
                task -> new Thread(task).start());
        BufferedReader acks = new BufferedReader(Channels.newReader(out.source(), UTF_8));

        for (String id : List.of("é", "b")) {
            in.sink().write(UTF_8.encode("{\"id\": \"" + id + "\", \"text\": \"bees\"}\n"));
            assertThat(acks.readLine()).isEqualTo(id);
            assertThat(cli.ok("export").each("id")).endsWith(id);
        }
        in.sink().write(UTF_8.encode("{broken\n"));

        assertThat(status.get()).isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains("standard input, line 3", "2 memories");
    }

    @Test
    void exportThenImportLosesNothing() {
        cli.ok(
                "add",
                "I work at Acme",
                "--id",
                "job",
                "--key",
                "employer",
                "--time",
                "2023-01-01",
                "--metadata",
                "n=1");
        cli.ok("add", "I work at Globex", "--key", "employer", "--time", "2024-01-01", "--tag", "work", "--pinned");
        cli.ok(
                "add",
                "A hive\uffff\r\n\u001b[31m",
                "--depends-on",
                "job",
                "--attachment",
                "file:///hive.png",
                "--expires",
                "1d");
        cli.ok("feedback", "where do I work", "job", "like");
        String exported = cli.ok("export").out();

        cli.pipe(exported, "import", "-", "--space", "copy");

        assertThat(exported).contains("Acme", "image/png", "depends-on", "like", "expires");
        assertThat(cli.ok("export", "--space", "copy").out()).isEqualTo(exported);
    }

    @Test
    void csvHoldsNoFormulaAndReadsBack() {
        List<String> texts = List.of("=1+1", " @SUM(A1)", "-5 degrees", "'=quoted", "a;=b,\"c\"\nd");
        texts.forEach(text -> cli.ok("add", "--speaker", "+351", "--metadata", "n=1", "--", text));
        String csv = cli.ok("export", "--format", "csv").out();

        assertThat(csv).contains("\"'=1+1\"", "\"' @SUM", "\"'-5", "\"'+351\"");
        assertThat(cli.read(cli.file("a.csv", csv)).out())
                .isEqualTo(cli.ok("export").out());
    }

    @Test
    void storedTextCannotLeaveItsLabelOrReachATerminalRaw() {
        String id = cli.ok("add", "bees \"]; \\ <b> \u001b[2J\u009b\u202e", "--speaker", "\u001b]0;x\u0007")
                .out()
                .strip();
        cli.ok("add", "more bees");

        assertThat(cli.ok("export", "--format", "dot").out())
                .contains("bees \\\"]; \\\\ <b>")
                .endsWith("}\n");
        assertThat(cli.ok("export", "--format", "mermaid").out())
                .contains("bees #34;#93;")
                .doesNotContain("<b>");
        for (String command : List.of(
                "export",
                "export --format csv",
                "export --format dot",
                "export --format mermaid",
                "list",
                "tree",
                "tree --json",
                "get " + id,
                "recall bees --explain --view mixed",
                "recall bees --context",
                "recall bees --json",
                "working-memory bees --budget 500")) {
            assertThat(cli.ok(command.split(" ")).out())
                    .as(command)
                    .contains("bees")
                    .doesNotContain("\u001b", "\u009b", "\u202e", "\u0007");
        }
    }

    @Test
    void eachConversationCanHaveItsOwnSpace() {
        String chat = "{\"id\": \"%s\", \"messages\": [{\"role\": \"user\", \"content\": \"Hi\"}]}\n";

        cli.ok("import", "--space-per-conversation", cli.file("a.jsonl", chat.formatted("x") + chat.formatted("y")));

        assertThat(cli.ok("spaces").lines()).containsExactly("x", "y");
    }

    @Test
    void locomoKeepsItsOwnIdsInASpaceForEachConversation() {
        String sample = "{\"sample_id\": \"%s\", \"session_1\": [{\"dia_id\": \"D1:1\", \"text\": \"Hi\"}]}\n";
        String file = cli.file("a.jsonl", sample.formatted("a") + sample.formatted("b"));

        assertThat(cli.read(file, "--space-per-conversation").each("id")).containsExactly("D1:1", "D1:1");
    }

    @Test
    void aMissingFileIsNamed() {
        assertThat(cli.refused("import", home.resolve("none").toString())).contains("none", "no such file");
    }

    @Test
    void aBarIsDrawnOnlyForATerminal() {
        String file = cli.file("a.jsonl", lines(3));
        assertThat(cli.ok("import", file).err()).isEmpty();

        cli.environment.put("LARCH_TERMINAL_COLUMNS", "80");

        assertThat(cli.ok("import", file).err()).contains("Importing", "3/3");
    }
}
