package dev.larch.importers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Memory;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilesTest extends ImportTest {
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
    void theLayoutIsDetectedWithoutAFileName(String content) throws IOException {
        List<Memory> read = new ArrayList<>();

        new Importer().read("upload", new ByteArrayInputStream(content.getBytes(UTF_8)), read::add);

        assertThat(read).map(Memory::text).containsExactly("a", "b");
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

        assertThat(refused(file("a", good + "\n" + bad + "\n" + good))).contains("a, line 3", cause);
        assertThat(refused(file("b", bad + "\n" + good))).contains("b, line 1", cause);
        Read rest = read(file("c", good + bad + "\n" + good), new Importer().skipInvalid(true));
        assertThat(rest.memories()).hasSize(2);
        assertThat(rest.remarks()).contains("Skipped 1 record: malformed", "line 2", cause);
    }

    @Test
    void aRecordInAnArrayIsNamedByItsLine() {
        Path file = file("a.json", "{\"memories\": [\n{\"text\": \"a\"},\n{\"text\": 5}\n]}");

        assertThat(refused(file)).contains("a.json, line 3", "expected a string");
    }

    @Test
    void aListTooLongToGatherIsReadWhole() {
        String message = "{\"role\": \"user\", \"content\": \"" + "x".repeat(100_000) + "\"},";
        Path file = file("a.json", "{\"id\": \"c\", \"messages\": [" + message.repeat(60) + "]}");

        assertThat(read(file).memories()).hasSize(60);
    }

    @Test
    void markdownKeepsHeadingsWithTheirTextAndCodeWhole() {
        Read read = read(file("notes.md", """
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
        assertThat(read.each("metadata/heading").get(1)).isEqualTo("Hives");
    }

    @Test
    void aDownloadedZipGivesItsConversationsAlone() throws IOException {
        byte[] export =
                zip("./user.json", "{\"email\": \"a\"}", "./conversations.json", "[\"hi\"]", "__MACOSX/._c.json", "x");
        Read read = read(file("download", zip("inner.zip", export, "photo.jpg", "x")));

        assertThat(read.each("text")).containsExactly("hi");
        assertThat(read.remarks()).contains("user.json", "photo.jpg");
    }

    @Test
    void aFolderIsReadInOrderWithoutItsHiddenFiles() throws IOException {
        file("in/b/two.CSV.gz", gzip("text\ntwo\n".getBytes(UTF_8)));
        file("in/a.txt", "one");
        file("in/.git/notes.txt", "hidden");
        file("in/empty.json", "");

        assertThat(read(home.resolve("in")).each("text")).containsExactly("one", "two");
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

        assertThat(refused(file("a.gz", nested))).contains("nested");
        assertThat(refused(file("a.zip", lying))).contains("1 GiB");
        assertThat(refused(file("a.json", "[".repeat(100_000)))).contains("limit", "100");
    }

    @Test
    void whatIsNotTextIsRefusedWithItsCause() throws IOException {
        byte[] noise = new byte[4096];
        new Random(1).nextBytes(noise);
        byte[] whole = gzip(HexFormat.of().formatHex(noise).getBytes(UTF_8));

        assertThat(refused(file("a.txt", noise))).contains("not a text file");
        assertThat(refused(file("a.xlsx", zip("[Content_Types].xml", "")))).contains("CSV");
        assertThat(refused(file("a.gz", Arrays.copyOf(whole, 2000)))).contains("cut off");
        assertThat(refused(file("b.gz", Arrays.copyOf(whole, whole.length - 2))))
                .contains("cut off")
                .doesNotContain("(null)");
    }

    @Test
    void aListOfThingsToDoIsNotJson() {
        assertThat(read(file("a.txt", "[ ] Buy jars\n[x] Call Bo\n")).each("text"))
                .containsExactly("[ ] Buy jars", "[x] Call Bo");
        assertThat(read(file("b.txt", "[ ] [\"a\"]\n")).each("text")).containsExactly("a");
    }

    @Test
    void aFileOfLinesMayHaveRecordsThatSpanLines() {
        Path file = file(
                "a.jsonl",
                "{ \"text\": \"a\",\n  \"speaker\": \"Bo\" }\n{ \"text\": \"b\",\n  \"speaker\": \"Ada\" }\n");

        assertThat(read(file).turns()).containsExactly("||Bo|a", "||Ada|b");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"text\": {\"0\": \"a\", \"1\": \"b\"}, \"speaker\": {\"0\": \"Bo\", \"1\": null}, \"time\": {\"0\": 1710753300000, \"1\": null}}",
                "[{\"text\": \"a\", \"speaker\": \"Bo\", \"time\": 1710753300000}, {\"text\": \"b\", \"speaker\": NaN, \"time\": NaN}]"
            })
    void aDataFrameIsReadByItsRows(String json) {
        assertThat(read(file("a.json", json)).turns()).containsExactly("|2024-03-18T09:15:00Z|Bo|a", "|||b");
    }

    @Test
    void frontMatterMayHaveBlankLinesAndProseBetweenRulesIsKept() {
        Read read = read(file("a.md", "---\ntitle: Bees\n\ntags:\n  - shed\ndate: 2024-03-08\n---\nTwo hives.\n"));

        assertThat(read.turns()).containsExactly("|2024-03-08T00:00:00Z||Two hives.");
        assertThat(read.each("metadata/note")).containsExactly("Bees");
        assertThat(read(file("b.md", "---\nAda: Two?\n\nBo: Yes.\n---\n")).each("text"))
                .containsExactly("Ada: Two?", "Bo: Yes.");
    }

    @Test
    void frontMatterMayBeToml() {
        String post = """
                +++
                date  = 2024-03-08T10:00:00+01:00
                title = 'Bees: a start'

                [cover]
                title = 'A hive'
                +++
                Two hives.
                """;

        for (String saved : List.of(post, post.replace("\n", "\r\n"))) {
            Read read = read(file("a.md", saved));
            assertThat(read.turns()).containsExactly("|2024-03-08T09:00:00Z||Two hives.");
            assertThat(read.each("metadata/note")).containsExactly("Bees: a start");
        }
        assertThat(read(file("b.md", "+++\nNews at last.\n+++\n")).each("text"))
                .containsExactly("+++\nNews at last.\n+++");
    }

    @Test
    void aJournalsNoteIsDatedByItsNameAndKeepsItsId() {
        Read dated = read(file("2024-03-18 Monday.md", "Fed the bees.\n"));

        assertThat(dated.each("time")).containsExactly("2024-03-18T00:00:00Z");
        assertThat(dated.each("id"))
                .isEqualTo(read(file("a.md", "Fed the bees.\n")).each("id"));
        assertThat(read(file("2024-03-19.md", "---\ndate: 2024-01-02\n---\nFed.\n"))
                        .each("time"))
                .containsExactly("2024-01-02T00:00:00Z");
        assertThat(read(file("1234-56-78.md", "Fed.\n")).each("time")).containsExactly("");
    }

    @Test
    void theLockBesideAnOpenDocumentIsNotRead() {
        file("in/a.txt", "one");
        file("in/~$a.txt", new byte[54]);

        assertThat(read(home.resolve("in")).each("text")).containsExactly("one");
    }

    @Test
    void aFileOfAnotherKindIsCalledByItsName() throws IOException {
        ByteArrayOutputStream tar = new ByteArrayOutputStream();
        try (TarArchiveOutputStream archive = new TarArchiveOutputStream(tar)) {
            archive.putArchiveEntry(new TarArchiveEntry("a.md"));
            archive.closeArchiveEntry();
        }

        assertThat(refused(file("a.tgz", gzip(tar.toByteArray())))).contains("tar archive");
        assertThat(refused(file("a.rtf", "{\\rtf1\\ansi\n\\f0 Two hives.}"))).contains("rich text");
        assertThat(refused(file("a.txt", "{\\rtf1\\ansi\n\\f0 Two hives.}"))).contains("rich text");
        assertThat(refused(file("a.json", "\u001b[1;39m{\"text\": \"a\"}\u001b[0m")))
                .contains("colour codes");
    }
}
