package dev.larch.importers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.importers.json.Json;
import dev.larch.importers.json.MemoryJson;
import dev.larch.testing.WordEmbedder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StoringTest extends ImportTest {
    private static Larch larch;
    private static int spaces;

    private final MemorySpace space = larch.space("s" + spaces++);

    @BeforeAll
    static void open() {
        larch = Larch.builder().embedder(new WordEmbedder()).inMemory();
    }

    @AfterAll
    static void close() {
        larch.close();
    }

    private ImportReport store(Path path) throws IOException {
        return new Importer().store(path, space);
    }

    private List<String> texts() {
        return space.export().map(Memory::text).toList();
    }

    @ParameterizedTest
    @MethodSource("dev.larch.importers.Samples#all")
    void aLaterExportUnderAnotherNameAddsOnlyWhatIsNew(Samples.Sample sample) throws IOException {
        store(file(sample.name(), sample.text().apply(2)));

        ImportReport later =
                store(file("later-" + sample.name(), sample.text().apply(5).replace("Shed", "Barn")));

        assertThat(List.of(later.read(), later.stored(), later.replaced())).containsExactly(5L, 3L, 0L);
        assertThat(texts()).hasSize(5).allMatch(text -> text.matches(".*Café \\d"));
    }

    @ParameterizedTest
    @MethodSource("dev.larch.importers.Samples#all")
    void aDryRunCountsWhatWouldBeStored(Samples.Sample sample) throws IOException {
        store(file(sample.name(), sample.text().apply(2)));
        byte[] later = sample.text().apply(4).replace("é 1", "é one").getBytes(StandardCharsets.UTF_8);

        ImportReport dry = new Importer().dryRun(sample.name(), new ByteArrayInputStream(later), space, memory -> {});

        assertThat(texts()).hasSize(2);
        ImportReport real = new Importer().store(sample.name(), new ByteArrayInputStream(later), space);
        assertThat(List.of(dry.stored(), dry.replaced())).containsExactly(real.stored(), real.replaced());
    }

    @Test
    void anArchiveIsHeldToTheLimitThatWasSet() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write("Sow peas.\n".repeat(100).getBytes(StandardCharsets.UTF_8));
        }
        Path archive = file("a.txt.gz", packed.toByteArray());

        assertThat(refused(archive, new Importer().unpackedLimit(999))).contains("999 bytes");
        assertThat(read(archive, new Importer().unpackedLimit(1_000)).memories())
                .hasSize(100);
    }

    @ParameterizedTest
    @MethodSource("dev.larch.importers.Samples#all")
    void aHistoryReadsTheSameHoweverItWasSaved(Samples.Sample sample) throws IOException {
        String text = sample.text().apply(3);
        List<Memory> clean = read(file(sample.name(), text)).memories();
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(text.getBytes(UTF_8));
        }

        assertThat(List.of(
                        ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_8),
                        (text.replace("\n", " \n") + "\n\n").getBytes(UTF_8),
                        text.strip().getBytes(StandardCharsets.UTF_16),
                        text.getBytes(StandardCharsets.UTF_16LE),
                        text.getBytes(Charset.forName("windows-1252")),
                        packed.toByteArray()))
                .allSatisfy(bytes -> assertThat(read(file(sample.name(), bytes)).memories())
                        .hasSize(3)
                        .isEqualTo(clean));
    }

    /** Each line of the resource is a sample's name and a memory that release 1.0 read from its first two messages. */
    @ParameterizedTest
    @MethodSource("dev.larch.importers.Samples#all")
    void whatReleaseOneImportedIsNotDoubled(Samples.Sample sample) throws IOException {
        try (InputStream in = StoringTest.class.getResourceAsStream("release-1.0.tsv")) {
            space.importAll(new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith(sample.name() + "\t"))
                    .map(line -> MemoryJson.read(Json.parse(line.substring(line.indexOf('\t')))))
                    .toList());
        }
        List<String> ids = space.export().map(Memory::id).toList();

        store(file(sample.name(), sample.text().apply(3)));

        assertThat(space.export().map(Memory::id)).hasSize(3).containsAll(ids);
        assertThat(texts()).allMatch(text -> text.matches(".*Café \\d"));
        assertThat(store(file(sample.name(), sample.text().apply(3))).stored()).isZero();
    }

    @Test
    void rowsOfTwoFilesWithTheSameNumberAreBothKept() throws IOException {
        file("in/may.csv", "id,text\n1,Sow peas\n2,Same\n");
        file("in/june.json", "[{\"id\": 1, \"body\": \"Pick peas\"}, {\"id\": 2, \"body\": \"Same\"}]");

        assertThat(store(home.resolve("in")).remarks()).anyMatch(remark -> remark.contains("another file's row"));
        assertThat(texts()).containsExactlyInAnyOrder("Sow peas", "Pick peas", "Same");
        assertThat(store(home.resolve("in")).stored()).isZero();
    }

    @Test
    void aReplacementIsReportedWithAWayAroundIt() throws IOException {
        store(file("may.csv", "id,text\n1,Sow peas\n"));

        ImportReport june = store(file("june.csv", "id,text\n1,Pick peas\n2,Rest\n"));
        new Importer().column("id", "").store(file("july.csv", "id,text\n1,Eat peas\n"), space);

        assertThat(june.replaced()).isOne();
        assertThat(june.remarks())
                .anyMatch(remark -> remark.contains("1 memory replaced") && remark.contains("--column id="));
        assertThat(texts()).containsExactlyInAnyOrder("Pick peas", "Rest", "Eat peas");
    }

    @Test
    void twoTelegramChatsNumberTheirMessagesAlike() throws IOException {
        String chat = Samples.all()
                .filter(sample -> sample.name().equals("telegram.json"))
                .findFirst()
                .orElseThrow()
                .text()
                .apply(1);
        space.remember(Memory.builder().id("10").text("A row").build());

        store(file("a.json", chat));
        store(file("b.json", chat.replace("77", "78").replace("Café", "Tea")));

        assertThat(texts()).containsExactlyInAnyOrder("A row", "Café 0", "Tea 0");
    }

    @Test
    void equalParagraphsOfTwoNotesKeepTheirNamesWhicheverCameFirst() throws IOException {
        file("vault/people/Otto.md", "Takes no sugar.\n");
        store(home.resolve("vault"));
        file("vault/people/Mira.md", "Takes no sugar.\n");
        file("vault/x.md", "---\ntitle: \"Zoë\"\ndate: 2024-03-18\n---\nTakes no sugar.\n");

        assertThat(store(home.resolve("vault")).stored()).isEqualTo(2);
        assertThat(store(home.resolve("vault")).stored()).isZero();
        assertThat(texts())
                .containsExactlyInAnyOrder(
                        "# Otto\nTakes no sugar.", "# Mira\nTakes no sugar.", "# Zoë\nTakes no sugar.");
        assertThat(space.export().findFirst().orElseThrow().time()).isEqualTo("2024-03-18T00:00:00Z");
    }

    @Test
    void aMalformedStreamStoresNothing() {
        InputStream upload = new ByteArrayInputStream("{\"text\": \"a\"}\n{broken\n".getBytes(UTF_8));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Importer().store("up.jsonl", upload, space))
                .withMessageStartingWith("up.jsonl, line 2");
        assertThat(texts()).isEmpty();
    }
}
