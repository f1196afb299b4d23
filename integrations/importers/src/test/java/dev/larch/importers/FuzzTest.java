package dev.larch.importers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.larch.Memory;
import dev.larch.importers.time.DateReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** Any input is read, or refused by its name, with an allocation in proportion to its size. */
class FuzzTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final List<Samples.Sample> SAMPLES = Samples.all().toList();
    private static final List<String> PIECES = List.of(
            "\n",
            "\n\n",
            "\r",
            " ",
            "\t",
            "\"",
            "\\",
            ",",
            ";",
            ":",
            ": ",
            " - ",
            ".",
            "/",
            "[",
            "]",
            "{",
            "}",
            "<",
            ">",
            "(",
            "0",
            "9",
            "٣",
            "1e999999999",
            "-1",
            "null",
            "true",
            "[]",
            "{}",
            "[{}]",
            "\u0301",
            "\u0316\u0301",
            "\u200e",
            "\uFEFF",
            "\0",
            "😀",
            "\\ud800",
            "\ue200",
            "\ue202",
            "\ue201",
            "pm",
            "晚上",
            "R",
            "BE",
            "-->",
            "<v ",
            "&#999999;",
            "<think>",
            "---\n",
            "# ",
            "```");

    /** Replaces some characters at a place, given in thousandths of the text, with a piece so many times. */
    record Edit(int place, int removed, String piece, int times) {
        String apply(String text) {
            int at = (int) ((long) text.length() * place / 1000);
            return text.substring(0, at) + piece.repeat(times) + text.substring(Math.min(text.length(), at + removed));
        }
    }

    /** What is loaded once is no input's cost. */
    @BeforeContainer
    static void loadLocales() throws IOException {
        new Importer()
                .read("a.txt", new ByteArrayInputStream("۱۴۰۲/۷/۲۷ AP, 晚上8:15 - Zoë: a".getBytes(UTF_8)), memory -> {});
    }

    @Provide
    Arbitrary<List<Edit>> edits() {
        Arbitrary<Integer> place = Arbitraries.randomValue(random -> random.nextInt(1001));
        return Combinators.combine(
                        place,
                        Arbitraries.of(0, 0, 1, 3, 20),
                        Arbitraries.of(PIECES),
                        Arbitraries.of(0, 1, 1, 1, 1, 2, 50, 4_000))
                .as(Edit::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(4);
    }

    @Provide
    Arbitrary<Samples.Sample> samples() {
        return Arbitraries.of(SAMPLES);
    }

    @Provide
    Arbitrary<String> times() {
        return Arbitraries.of(
                "2024-03-18T13:56:00+01:00",
                "3/18/24, 1:56 PM",
                "18. März 2024",
                "R6/3/18 午後1:56",
                "1403/4/3 13.56",
                "1710770160.25");
    }

    private static String edited(String text, List<Edit> edits) {
        return edits.stream().reduce(text, (before, edit) -> edit.apply(before), (a, b) -> b);
    }

    private static void assertReadOrRefused(String name, byte[] bytes, Importer importer) throws IOException {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        try {
            importer.read(
                    name,
                    new ByteArrayInputStream(bytes),
                    memory -> assertThat(memory.id()).isNotEmpty());
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageStartingWith(name);
            assertThat(e.getMessage()).hasSizeLessThan(1_500);
        }
        assertThat(THREADS.getCurrentThreadAllocatedBytes() - before).isLessThan(20_000_000L + 3_000L * bytes.length);
    }

    @Property(seed = "13")
    void anEditedHistoryIsReadOrRefused(
            @ForAll("samples") Samples.Sample sample, @ForAll("edits") List<Edit> edits, @ForAll boolean skip)
            throws IOException {
        assertReadOrRefused(
                sample.name(), edited(sample.text().apply(3), edits).getBytes(UTF_8), new Importer().skipInvalid(skip));
    }

    @Property(seed = "13")
    void aRecordWithAnyValueInAnyFieldIsReadOrRefused(@ForAll("samples") Samples.Sample sample, @ForAll long seed)
            throws IOException {
        Random random = new Random(seed);
        List<String> values =
                List.of("null", "7", "1e400", "true", "\"\"", "[]", "{}", "[[\"a\"]]", "{\"text\": {}}", "[null, 7]");
        String text = Pattern.compile("(?<=: )(?:\"[^\"]*\"|\\d+|\\{[^{}]*}|\\[[^\\[\\]]*])")
                .matcher(sample.text().apply(2))
                .replaceAll(value -> Matcher.quoteReplacement(
                        random.nextInt(5) == 0 ? values.get(random.nextInt(values.size())) : value.group()));

        assertReadOrRefused(sample.name(), text.getBytes(UTF_8), new Importer());
    }

    @Property(seed = "13")
    void damagedBytesInAnyEncodingOrArchiveAreReadOrRefused(@ForAll("samples") Samples.Sample sample, @ForAll long seed)
            throws IOException {
        Random random = new Random(seed);
        byte[] bytes = sample.text()
                .apply(3)
                .getBytes(Charset.forName(List.of("UTF-8", "UTF-16", "UTF-16LE", "UTF-32", "windows-1252")
                        .get(random.nextInt(5))));
        if (random.nextBoolean()) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(packed)) {
                ZipArchiveEntry entry = new ZipArchiveEntry(sample.name());
                entry.setTime(0);
                zip.putArchiveEntry(entry);
                zip.write(bytes);
                zip.closeArchiveEntry();
            }
            bytes = packed.toByteArray();
        }
        for (int flips = random.nextInt(4); flips > 0; flips--) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }

        assertReadOrRefused(
                sample.name(),
                Arrays.copyOf(bytes, bytes.length - random.nextInt(2) * random.nextInt(9)),
                new Importer());
    }

    @Property(seed = "13")
    void anEditedTimeIsReadOrRefused(
            @ForAll("times") String time, @ForAll("edits") List<Edit> edits, @ForAll DateReader.Place place) {
        String text = edited(time, edits);
        try {
            assertThat(new DateReader(DateReader.Order.DMY, ZoneOffset.UTC, false)
                            .read(text, place, "f", 1)
                            .time())
                    .isBetween(Instant.parse("-0001-01-01T00:00:00Z"), Instant.parse("+12100-01-01T00:00:00Z"));
        } catch (IllegalArgumentException e) {
            assertThat(e.getMessage()).containsAnyOf("is not a time", "is not a date");
        }
    }

    @Example
    void aNumberWithAnyExponentIsReadOrRefused() throws IOException {
        for (String number : List.of("1e99999999", "1e-99999999", "1e9999999991")) {
            for (Samples.Sample sample : SAMPLES) {
                String text = sample.text().apply(1).replaceAll("(?<=: )\\d+", number);
                assertReadOrRefused(sample.name(), text.getBytes(UTF_8), new Importer());
            }
        }
    }

    /** Normalizing these marks in one piece takes many minutes. */
    @Example
    void aLetterWithAMillionMarksOutOfOrderIsRead() throws IOException {
        String text = "a" + "\u0301\u0316".repeat(500_000);
        List<Memory> read = new ArrayList<>();

        new Importer().read("a.txt", new ByteArrayInputStream(text.getBytes(UTF_8)), read::add);

        assertThat(read).map(Memory::text).containsExactly(text);
    }
}
