package dev.larch.importers.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.cli.Cli;
import dev.larch.cli.CliTest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilesTest extends CliTest {
    private static byte[] zip(Object... namesAndContents) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int i = 0; i < namesAndContents.length; i += 2) {
                zip.putNextEntry(new ZipEntry((String) namesAndContents[i]));
                zip.write(
                        namesAndContents[i + 1] instanceof String text
                                ? text.getBytes(UTF_8)
                                : (byte[]) namesAndContents[i + 1]);
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(content);
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"text\": \"a\"}\n\n{\"text\": \"b\"}",
                "[{\"text\": \"a\"},\n{\"text\": \"b\"},]",
                "{\n\"text\": \"a\"\n}\n{\n\"text\": \"b\"\n}\n",
                "{\"memories\": [{\"Content\": \"a\"}, {\"message\": \"b\"}]}",
                "// notes\n[\"a\", \"b\"]",
                "```json\n{\"text\": \"a\"}\n{\"text\": \"b\"}\n```\n",
                "a\nb\n",
                "a\n\n\nb\n",
                "text\na\nb\n"
            })
    void theLayoutIsDetectedWithoutAFileName(String content) {
        Cli.Result read = cli.pipe(content, "import", "--dry-run", "--json", "-");

        assertThat(read.each("text")).as(read.err()).containsExactly("a", "b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"text": "b"                  | cut off
            not json                      | not valid JSON
            {"text": " "}                 | blank
            {"txet": "b"}                 | txet
            {"text": "b", "time": "soon"} | soon
            42                            | expected an object
            """)
    void aMalformedLineIsNamedWhereverItIs(String bad, String cause) {
        String good = "{\"text\": \"a\"}\n";

        assertThat(cli.refused("import", "--dry-run", cli.file("a", good + "\n" + bad + "\n" + good)))
                .contains("a, line 3", cause);
        assertThat(cli.refused("import", "--dry-run", cli.file("b", bad + "\n" + good)))
                .contains("b, line 1", cause);
        Cli.Result rest = cli.read(cli.file("c", good + bad + "\n" + good), "--skip-invalid");
        assertThat(rest.lines()).hasSize(2);
        assertThat(rest.err()).contains("Skipped 1 record: malformed", "line 2", cause);
    }

    @Test
    void aRecordInAnArrayIsNamedByItsLine() {
        String file = cli.file("a.json", "{\"memories\": [\n{\"text\": \"a\"},\n{\"text\": 5}\n]}");

        assertThat(cli.refused("import", "--dry-run", file)).contains("a.json, line 3", "expected a string");
    }

    @Test
    void aListTooLongToGatherIsReadWhole() {
        String message = "{\"role\": \"user\", \"content\": \"" + "x".repeat(100_000) + "\"},";
        String file = cli.file("a.json", "{\"id\": \"c\", \"messages\": [" + message.repeat(60) + "]}");

        assertThat(cli.ok("import", "--dry-run", file).out()).contains("Read 60 memories");
    }

    @Test
    void markdownKeepsHeadingsWithTheirTextAndCodeWhole() {
        Cli.Result read = cli.read(cli.file("notes.md", """
                ---
                tags: bees
                ---
                # Hives

                I have two.

                ```sh
                # count

                ls
                ```
                ## Honey
                Nine jars.
                """));

        assertThat(read.each("text"))
                .containsExactly("# Hives\nI have two.", "```sh\n# count\n\nls\n```", "## Honey\nNine jars.");
        assertThat(read.records().get(1).at("/metadata/heading").asText()).isEqualTo("Hives");
    }

    @Test
    void aDownloadedZipGivesItsConversationsAlone() throws IOException {
        byte[] export =
                zip("./user.json", "{\"email\": \"a\"}", "./conversations.json", "[\"hi\"]", "__MACOSX/._c.json", "x");
        Cli.Result read = cli.read(cli.file("download", zip("inner.zip", export, "photo.jpg", "x")));

        assertThat(read.each("text")).containsExactly("hi");
        assertThat(read.err()).contains("user.json", "photo.jpg");
    }

    @Test
    void aFolderIsReadInOrderWithoutItsHiddenFiles() throws IOException {
        cli.file("in/b/two.CSV.gz", gzip("text\ntwo\n".getBytes(UTF_8)));
        cli.file("in/a.txt", "one");
        cli.file("in/.git/notes.txt", "hidden");
        cli.file("in/empty.json", "");

        assertThat(cli.read(home.resolve("in").toString()).each("text")).containsExactly("one", "two");
    }

    @Test
    void inputPastALimitIsRefused() throws IOException {
        byte[] nested = "text".getBytes(UTF_8);
        for (int i = 0; i <= 4; i++) {
            nested = gzip(nested);
        }
        byte[] lying = zip("a.txt", "text");
        int index = new String(lying, StandardCharsets.ISO_8859_1).indexOf("PK\1\2");
        ByteBuffer.wrap(lying).order(ByteOrder.LITTLE_ENDIAN).putInt(index + 24, Integer.MAX_VALUE);

        assertThat(cli.refused("import", "--dry-run", cli.file("a.gz", nested))).contains("nested");
        assertThat(cli.refused("import", "--dry-run", cli.file("a.zip", lying))).contains("1 GiB");
        assertThat(cli.refused("import", "--dry-run", cli.file("a.json", "[".repeat(100_000))))
                .contains("limit", "100");
    }

    @Test
    void whatIsNotTextIsRefusedWithItsCause() throws IOException {
        byte[] noise = new byte[4096];
        new Random(1).nextBytes(noise);
        byte[] whole = gzip(HexFormat.of().formatHex(noise).getBytes(UTF_8));

        assertThat(cli.refused("import", "--dry-run", cli.file("a.txt", noise))).contains("not a text file");
        assertThat(cli.refused("import", "--dry-run", cli.file("a.xlsx", zip("[Content_Types].xml", ""))))
                .contains("CSV");
        assertThat(cli.refused("import", "--dry-run", cli.file("a.gz", Arrays.copyOf(whole, 2000))))
                .contains("cut off");
        assertThat(cli.refused("import", "--dry-run", home.resolve("none").toString()))
                .contains("no such file");
    }
}
