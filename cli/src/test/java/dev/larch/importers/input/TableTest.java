package dev.larch.importers.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.cli.Cli;
import dev.larch.cli.CliTest;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest extends CliTest {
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
        assertThat(cli.read(cli.file("chat.csv", bytes)).out()).as(way).isEqualTo("""
                {"id":"a","text":"Café, “bitte”; 5 €","speaker":"José","time":"2024-03-08T13:56:00Z"}
                {"id":"b","text":"Two\\nlines","speaker":"Ada","time":"2024-03-18T09:05:00Z"}
                """);
    }

    @Test
    void datesThatCouldBeEitherWayNameTheFlagThatSettlesThem() {
        String file = cli.file("a.csv", "time,text\n01/01/2024,new year\n03/04/2024,spring\n");

        assertThat(cli.refused("import", file)).contains("a.csv, line 3", "03/04/2024", "--date-order");
        assertThat(cli.read(file, "--date-order", "dmy").each("time")).endsWith("2024-04-03T00:00:00Z");
        assertThat(cli.read(file, "--date-order", "mdy", "--zone", "Asia/Tokyo").each("time"))
                .endsWith("2024-03-03T15:00:00Z");
    }

    @Test
    void datesInBothOrdersAreRefused() {
        String file = cli.file("a.csv", "time,text\n13/01/2024,a\n01/14/2024,b\n");

        assertThat(cli.refused("import", "--dry-run", file)).contains("line 3", "line 2");
    }

    @Test
    void anImpossibleDayDoesNotTurnIntoAYear() {
        String file = cli.file("a.csv", "time,text\n18/01/24,a\n31/02/24,b\n");

        assertThat(cli.refused("import", "--dry-run", file)).contains("31/02/24", "line 3");
    }

    @Test
    void datesWithDotsAreReadDayFirstAndTheSummarySaysSo() {
        Cli.Result read = cli.read(cli.file("a.csv", "time,text\n03.04.2024,a\n"));

        assertThat(read.each("time")).containsExactly("2024-04-03T00:00:00Z");
        assertThat(read.err()).contains("day first");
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
        assertThat(cli.read(cli.file("a.csv", csv)).each("text")).containsExactly("hello");
    }

    @Test
    void otherColumnsBecomeMetadata() {
        Cli.Result read = cli.read(cli.file("a.csv", "text,mood\nhello,calm\n"));

        assertThat(read.json().at("/metadata/mood").asText()).isEqualTo("calm");
        assertThat(read.err()).contains("Kept as metadata: mood");
    }

    @Test
    void columnsCanBeNamedOrNumbered() {
        String file = cli.file("a.csv", "Wer;Was\nAda;Bienen\n");

        assertThat(cli.refused("import", "--dry-run", file)).contains("Wer;Was", "--column text=");
        assertThat(cli.read(file, "--column", "text=was", "--column", "speaker=Wer")
                        .each("speaker"))
                .containsExactly("Ada");
        assertThat(cli.read(file, "--column", "text=2").each("text")).containsExactly("Was", "Bienen");
    }

    @Test
    void aSingleColumnKeepsItsCommas() {
        assertThat(cli.read(cli.file("a.csv", "text\nyes, please\n\"no, thanks\"\n"))
                        .each("text"))
                .containsExactly("yes, please", "no, thanks");
    }

    @Test
    void aBrokenRowIsNamedByItsLine() {
        assertThat(cli.refused("import", "--dry-run", cli.file("a.csv", "id,text\n1,\"a\nb\"\n2,yes, please\n")))
                .contains("a.csv, line 4", "3 cells");
        assertThat(cli.refused("import", "--dry-run", cli.file("b.csv", "id,text\n1,a\n2,\"never closed\n3,c\n")))
                .contains("b.csv, line 3", "quote");
    }

    @Test
    void anOldEncodingOfAnotherScriptIsNotGuessed() {
        String file = cli.file("a.csv", "text\nЯ держу пчёл\n".getBytes(Charset.forName("windows-1251")));

        assertThat(cli.refused("import", "--dry-run", file)).contains("line 2", "--encoding");
        assertThat(cli.read(file, "--encoding", "windows-1251").each("text")).containsExactly("Я держу пчёл");
    }

    @Test
    void theEncodingIsToldByTheFirstAccentHoweverLateItComes() {
        String csv = "text\n" + ("x".repeat(999) + "\n").repeat(200) + "Café\n";

        assertThat(cli.read(cli.file("a.csv", csv.getBytes(Charset.forName("windows-1252"))))
                        .each("text"))
                .endsWith("Café");
    }
}
