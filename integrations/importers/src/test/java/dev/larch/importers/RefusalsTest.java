package dev.larch.importers;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing is lost without a word, and advice works. */
class RefusalsTest extends ImportTest {
    private static final Pattern FLAG = Pattern.compile("--([a-z-]+)(?: '([^']+)'| ([^-\\s]\\S*))?");

    /** Does what the first way of a refusal says. */
    private static Importer advised(String refusal) {
        assertThat(refusal).contains("It can be read with ");
        Importer importer = new Importer();
        FLAG.matcher(refusal.replaceFirst(".*It can be read with ", "").replaceFirst(" or .*", ""))
                .results()
                .forEach(flag -> {
                    String value = flag.group(2) != null ? flag.group(2) : flag.group(3);
                    switch (flag.group(1)) {
                        case "column" -> importer.column("text", value.substring("text=".length()));
                        case "format" -> importer.format(value);
                        case "date-order" -> importer.dateOrder(value);
                        default -> importer.skipInvalid(true);
                    }
                });
        return importer;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.json  | [{"type": "a long kind of entry", "said": "Sow peas"}]
            a.json  | {"export": {"entries": [{"id": 1, "what": {"body": "Sow peas"}}]}}
            a.json  | [{"choices": [{"message": {"role": "assistant", "content": "Sow peas"}}]}]
            a.json  | [{"to do": ["Sow peas"]}]
            a.jsonl | {"said": "Sow peas", "date": "01/02/2024"}
            a.jsonl | {"said": "Sow peas"}\\n{"n": 1}
            a.csv   | Wer;Was gesagt\\nAda;Sow peas
            a.csv   | 2024-03-18,Ada,Sow peas
            """)
    void followingTheAdviceReadsTheFile(String name, String content) {
        Path file = file(name, content.replace("\\n", "\n") + "\n");

        assertThat(read(file, advised(refused(file))).each("text")).containsExactly("Sow peas");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{\"text\": null}", "{\"id\": 1, \"user_id\": \"mira\"}", "{\"said\": \"a\", \"time\": \"soon\"}"
            })
    void noAdviceIsGivenWhereNoneWouldWork(String record) {
        assertThat(refused(file("a.jsonl", record + "\n"))).contains("line 1").doesNotContain("--");
    }

    @Test
    void onlyOrdersThatFitEveryDateAreAdvised() {
        assertThat(refused(file("a.csv", "time,text\n01/02/2024,a\n03/04/2024,b\n")))
                .endsWith("--date-order dmy or --date-order mdy");
    }

    @Test
    void aNameFromTheFileIsQuotedInAdvice() {
        assertThat(refused(file("a.json", "[{\"it's $(x)\": \"Sow peas\"}]")))
                .endsWith("--column 'text=it'\\''s $(x)'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[20:15] <mira> Hello",
                "20:15\tMira\tHello",
                "2023년 10월 19일 오후 8:15, Mira : Hello",
                "Mira, [19.10.2023 20:15]\nHello",
                "Mira — 10/19/2023 8:15 PM\nHello",
                "2023-10-19T20:15:00Z INFO started",
                "١٩/١٠/٢٠٢٣ ٢٠:١٥ ~ Mira ~ Hello",
                "0:00:01.000,0:00:02.000\nHello",
                "[Mira] [오후 8:15] Hello",
                "Oct 19, 2023  8:15:00 PM\nMira\nHello",
                "Mira  8:15 PM\nHello",
                "Mira Lund  0:03\nHello",
                "1697746500 <mira> Hello",
                "[10/19/2023 8:15 PM] mira\nOne\nTwo\nThree\nFour",
                "[00:12.50]Hello"
            })
    void aLogThatCannotBeReadIsRefusedWithItsFirstLine(String entry) {
        Path log = file("log.txt", "Chat\n" + (entry + "\n").repeat(3));

        assertThat(refused(log)).contains("line 2", entry.lines().findFirst().orElseThrow());
        assertThat(read(log, advised(refused(log))).memories()).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "On 3 May 2024 at 10:30 we met.",
                "At 10:30 she said: go.",
                "09:00 Breakfast\n10:00 Walk",
                "2024-03-18 Sowed peas",
                "Meet at 10:30, agenda: peas.",
                "Read John 3:16, and then rest."
            })
    void proseThatMentionsTimesIsNoLog(String text) {
        assertThat(read(file("a.txt", text)).each("text"))
                .isEqualTo(text.lines().toList());
    }

    @Test
    void aWebPageIsNotTakenForProse() {
        assertThat(refused(file("messages.html", "<!DOCTYPE html>\n<p>Hello</p>\n")))
                .contains("HTML", "JSON");
    }

    @Test
    void readingNothingFromAFileThatIsNotEmptyIsAnError() {
        assertThat(refused(file("a.json", "[{\"role\": \"system\", \"content\": \"Be brief.\"}]")))
                .contains("no memory", "a system prompt");
        assertThat(refused(file("a.txt", "Hello\n"), new Importer().format("whatsapp")))
                .contains("no memory", "line 1");
        assertThat(refused(file("in/a.jpg", "x").getParent())).contains("no memory", "a.jpg");
        assertThat(read(file("empty.txt", "\n")).remarks()).contains("empty");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.json | [{"text": "a", "by": {"nick": "Mira"}}]
            a.json | [{"uuid": "c", "chat_messages": [{"sender": "human", "text": "a"}]}]
            a.csv  | text,by\\na,Mira
            a.txt  | 18/03/2024, 09:00 - Mira: a
            """)
    void aColumnThatMatchesNothingIsRefused(String name, String content) {
        assertThat(refused(file(name, content.replace("\\n", "\n")), new Importer().column("speaker", "by.name")))
                .contains("by.name");
    }

    @Test
    void aColumnIsAPathThroughObjectsAndLists() {
        Path file = file("a.json", """
                {"id": "x", "owner": {"nick": "Mira"}, "days": [{"notes": [
                  {"at": ["2024-03-18"], "v": {"t": "Sow", "n": 1}}, {"at": ["2024-03-19"], "v": {"t": "Water"}}]}]}
                """);

        Read read = read(
                file,
                new Importer()
                        .column("text", "days.notes.v.t")
                        .column("time", "days.notes.at[0]")
                        .column("speaker", "owner.nick"));

        assertThat(read.turns()).containsExactly("|2024-03-18T00:00:00Z|Mira|Sow", "|2024-03-19T00:00:00Z|Mira|Water");
        assertThat(read.memories().get(0).metadata()).containsEntry("v", Map.of("n", 1L));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"body\": \"Sow\", \"sender\": {\"display_name\": \"Mira\"}, \"created_at\": {\"$date\": \"2024-03-18T00:00:00Z\"}",
                "\"page_content\": \"Sow\", \"metadata\": {\"author\": \"Mira\", \"timestamp\": 1710720000}",
                "\"message\": {\"role\": \"Mira\", \"content\": [{\"text\": \"Sow\"}]}, \"updated_at\": \"2024-03-18\", \"version\": \"2.1\""
            })
    void nestedSpeakersTimesAndPartsAreFound(String fields) {
        assertThat(read(file("a.json", "[{" + fields + "}]")).turns())
                .containsExactly("|2024-03-18T00:00:00Z|Mira|Sow");
    }
}
