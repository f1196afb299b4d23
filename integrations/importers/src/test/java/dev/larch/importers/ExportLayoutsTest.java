package dev.larch.importers;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An export is read with all that its product puts beside the messages. */
class ExportLayoutsTest extends ImportTest {
    private static final String CHAT = "18/03/2024, 09:00 - Bo: Two hives\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            conversations.json               | projects/019a.json
            conversations-000.json           | textdocs/plan.json
            conversations-000.zip            | manifest-1.json
            _chat.txt                        | 00000002-budget.csv
            WhatsApp-Chat mit Bo.txt         | budget.csv
            inbox/bo_1/message_1.json        | autofill_information.json
            message_1.json                   | files/budget.csv
            c12/messages.json                | c12/channel.json
            Nachrichten/c12/messages.json    | Konto/user.json
            """)
    void aFileThatIsNoHistoryIsCountedAndDoesNotStopTheExport(String history, String other) {
        file("export/" + history, history.endsWith(".txt") ? CHAT : "[\"Two hives\"]");
        file("export/" + other, other.endsWith(".csv") ? "month,cost\n3,40\n" : "{\"name\": \"Shed\", \"docs\": []}");

        Read read = read(home.resolve("export"));

        assertThat(read.each("text")).containsExactly("Two hives");
        assertThat(read.remarks()).contains("Skipped 1 file", other).doesNotContain("Kept as metadata");
    }

    @Test
    void aHistoryBesideAnExportIsStillReadAndStillChecked() {
        file("export/_chat.txt", CHAT);
        file("export/mine.jsonl", "{\"text\": \"Nine jars\"}\n");
        assertThat(read(home.resolve("export")).each("text")).containsExactly("Two hives", "Nine jars");

        file("export/mine.jsonl", "{\"text\": \"Nine jars\"}\n{\"text\": \n");
        assertThat(refused(home.resolve("export"))).contains("mine.jsonl, line 2");
    }

    @Test
    void awayFromAnExportAFileThatNoReaderKnowsIsRefused() {
        file("mine/chat.txt", CHAT);
        file("mine/budget.csv", "month,cost\n3,40\n");

        assertThat(refused(home.resolve("mine"))).contains("budget.csv");
    }
}
