package dev.larch.importers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.importers.json.Json;
import dev.larch.importers.json.MemoryJson;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest extends ImportTest {
    private static final String CLEAN = """
            id,speaker,time,text
            a,José,2024-03-08 13:56,"Café, “bitte”; 5 €"
            b,Ada,2024-03-18 09:05,"Two
            lines"
            """;

    static Stream<Object[]> savings() {
        Map<String, UnaryOperator<String>> ways = new TreeMap<>();
        ways.put("CRLF", csv -> csv.replace("\n", "\r\n"));
        ways.put("CR", csv -> csv.replace("\n", "\r"));
        ways.put("semicolons", csv -> csv.replaceAll(",(?! )", ";"));
        ways.put("tabs", csv -> csv.replaceAll(",(?! )", "\t"));
        ways.put("sep line", csv -> "sep=;\n" + csv.replaceAll(",(?! )", ";"));
        ways.put("other names", csv -> csv.replace("id,speaker,time,text", "ID, Author ,Sent At (UTC),MESSAGE"));
        ways.put("title rows", csv -> "Notes,,,\n,,,\nExported,today\n" + csv);
        ways.put("empty rows", csv -> csv.replace("\nb,", "\n\n  \n,,,\nb,") + ",,,\n");
        ways.put("total", csv -> csv + "Total,,,2\n");
        ways.put("fence", csv -> "```csv\n" + csv + "```\n");
        ways.put("day first", csv -> csv.replaceAll("2024-03-(\\d\\d)", "$1/03/2024"));
        ways.put("month first", csv -> csv.replaceAll("2024-03-(\\d\\d)", "3/$1/24"));
        ways.put("two columns", csv -> csv.replace(",time,", ",Date,Time,").replaceAll("(-\\d\\d) ", "$1,"));
        ways.put(
                "epoch",
                csv -> csv.replace("2024-03-08 13:56", "1709906160").replace("2024-03-18 09:05", "1710752700000"));
        ways.put("decomposed name", csv -> csv.replace("José", "Jose\u0301"));
        Stream<Object[]> encoded = Stream.of(
                        "UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM", "X-UTF-32LE-BOM", "windows-1252")
                .map(name -> new Object[] {name, CLEAN.getBytes(Charset.forName(name))});
        ways.put("mark", csv -> "\uFEFF" + csv);
        return Stream.concat(encoded, ways.entrySet().stream().map(way ->
                new Object[] {way.getKey(), way.getValue().apply(CLEAN).getBytes(UTF_8)}));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("savings")
    void aTableReadsTheSameHoweverItWasSaved(String way, byte[] bytes) {
        assertThat(read(file("chat.csv", bytes)).memories().stream()
                        .map(memory -> Json.write(MemoryJson.write(memory)) + "\n")
                        .collect(Collectors.joining()))
                .as(way)
                .isEqualTo("""
                {"id":"a","text":"Café, “bitte”; 5 €","speaker":"José","time":"2024-03-08T13:56:00Z"}
                {"id":"b","text":"Two\\nlines","speaker":"Ada","time":"2024-03-18T09:05:00Z"}
                """);
    }

    @Test
    void datesThatCouldBeEitherWayNameTheFlagThatSettlesThem() {
        Path file = file("a.csv", "time,text\n01/01/2024,new year\n03/04/2024,spring\n");

        assertThat(refused(file)).contains("a.csv, line 3", "03/04/2024", "--date-order");
        assertThat(read(file, new Importer().dateOrder("dmy")).each("time")).endsWith("2024-04-03T00:00:00Z");
        assertThat(read(file, new Importer().dateOrder("mdy").zone(ZoneId.of("Asia/Tokyo")))
                        .each("time"))
                .endsWith("2024-03-03T15:00:00Z");
    }

    @Test
    void datesInBothOrdersAreRefused() {
        Path file = file("a.csv", "time,text\n13/01/2024,a\n01/14/2024,b\n");

        assertThat(refused(file)).contains("line 3", "line 2");
    }

    @Test
    void anImpossibleDayDoesNotTurnIntoAYear() {
        Path file = file("a.csv", "time,text\n18/01/24,a\n31/02/24,b\n");

        assertThat(refused(file)).contains("31/02/24", "line 3");
    }

    @Test
    void datesWithDotsAreReadDayFirstAndTheSummarySaysSo() {
        Read read = read(file("a.csv", "time,text\n03.04.2024,a\n"));

        assertThat(read.each("time")).containsExactly("2024-04-03T00:00:00Z");
        assertThat(read.remarks()).contains("day first");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Notes\n\ntext,mood\nhello,calm\n",
                "Notes,\ntext,mood\nhello,calm\n",
                "text;\nhello;\n",
                "type,by,text\nmessage,user,hello\n"
            })
    void neitherATitleNorARowIsTakenForTheHeader(String csv) {
        assertThat(read(file("a.csv", csv)).each("text")).containsExactly("hello");
    }

    @Test
    void otherColumnsBecomeMetadata() {
        Read read = read(file("a.csv", "text,mood\nhello,calm\n"));

        assertThat(read.each("metadata/mood")).containsExactly("calm");
        assertThat(read.remarks()).contains("Kept as metadata: mood");
    }

    @Test
    void columnsCanBeNamedOrNumbered() {
        Path file = file("a.csv", "Wer;Was\nAda;Bienen\n");

        assertThat(refused(file)).contains("Wer;Was", "--column text=");
        assertThat(read(file, new Importer().column("text", "was").column("speaker", "Wer"))
                        .each("speaker"))
                .containsExactly("Ada");
        assertThat(read(file, new Importer().column("text", "2")).each("text")).containsExactly("Was", "Bienen");
    }

    @Test
    void aSingleColumnKeepsItsCommas() {
        assertThat(read(file("a.csv", "text\nyes, please\n\"no, thanks\"\n")).each("text"))
                .containsExactly("yes, please", "no, thanks");
    }

    @Test
    void aBrokenRowIsNamedByItsLine() {
        assertThat(refused(file("a.csv", "id,text\n1,\"a\nb\"\n2,yes, please\n")))
                .contains("a.csv, line 4", "3 cells");
        assertThat(refused(file("b.csv", "id,text\n1,a\n2,\"never closed\n3,c\n")))
                .contains("b.csv, line 3", "quote");
    }

    @Test
    void anOldEncodingOfAnotherScriptIsNotGuessed() {
        Path file = file("a.csv", "text\nЯ держу пчёл\n".getBytes(Charset.forName("windows-1251")));

        assertThat(refused(file)).contains("line 2", "--encoding");
        assertThat(read(file, new Importer().encoding(Charset.forName("windows-1251")))
                        .each("text"))
                .containsExactly("Я держу пчёл");
    }

    @Test
    void theEncodingIsToldByTheFirstAccentHoweverLateItComes() {
        String csv = "text\n" + ("x".repeat(999) + "\n").repeat(200) + "Café\n";

        assertThat(read(file("a.csv", csv.getBytes(Charset.forName("windows-1252"))))
                        .each("text"))
                .endsWith("Café");
    }

    @Test
    void timesAreReadAsNotionRAndPostgresWriteThem() {
        Read read = read(file("a.csv", "text,time\na,\"March 18, 2024 9:00 AM (GMT+1)\"\nb,NA\nc,\\N\n"));

        assertThat(read.each("time")).containsExactly("2024-03-18T08:00:00Z", "", "");
    }

    @Test
    void theRuleOfATableInMarkdownIsNoRow() {
        assertThat(read(file("a.txt", "| speaker | text |\n|---|:---|\n| Bo | Two hives |\n"))
                        .turns())
                .containsExactly("||Bo|Two hives");
    }

    @Test
    void rowsThatAnOpenQuoteSwallowsAreRemarkedOn() {
        Read read = read(file("a.tsv", "speaker\ttext\nBo\t\"Two\nAda\tNails of 5\"\n"));

        assertThat(read.remarks()).contains("quote was not closed", "a.tsv, line 2");
        assertThat(read(file("b.tsv", "speaker\ttext\nBo\t\"Two\nhives\"\n")).remarks())
                .doesNotContain("quote");
    }
}
