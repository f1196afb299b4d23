package dev.larch.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.cli.CliTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProfileCommandTest extends CliTest {
    private static final String BRIEF = "From now on, keep your answers short.";

    @Test
    void entriesAreListedEditedAndPutBeforeTheContext() {
        cli.pipe("""
                {"id": "brief", "text": "From now on, keep your answers short.", "speaker": "user"}
                {"id": "nuts", "text": "I am allergic to walnuts.", "speaker": "user"}
                {"id": "jazz", "text": "I love jazz.", "speaker": "user"}
                """, "import", "-");
        List<String> ids = cli.ok("profile", "--json").each("id");
        cli.ok("profile", "--correct", ids.get(1), "I am allergic to pecans.");
        cli.ok("profile", "--dismiss", ids.get(2));

        assertThat(cli.ok("profile", "--json").each("text")).containsExactly(BRIEF, "I am allergic to pecans.");
        assertThat(cli.ok("profile", "--dismissed", "--json").each("id")).isEqualTo(ids.subList(1, 3));
        JsonNode recall = cli.ok("recall", "Suggest a recipe for dinner.", "--profile", "--budget", "100", "--json")
                .json();
        assertThat(recall.path("context").asText()).containsSubsequence(BRIEF, "About the user:", "pecans");
        assertThat(recall.at("/profile/0/sources/0").asText()).isEqualTo("brief");
        assertThat(cli.run("profile", "--pin", "unknown").err()).contains("no entry");
    }

    @Test
    void aCommandThatIsRefusedChangesNothing() {
        cli.refused("profile", "--set-zone", "Asia/Tokyo", "--pin", "unknown");
        cli.refused("profile", "--set-zone", "Asia/Tokyo", "--set-user", "assistant");
        cli.refused("profile", "--set-zone", "Tokyo", "--set-user", "Ada");
        assertThat(cli.ok("profile").out()).isEmpty();

        cli.ok("profile", "--set-zone", "Asia/Tokyo", "--set-user", "Ada");
        assertThat(cli.ok("profile").lines()).containsExactly("Zone: Asia/Tokyo", "User: Ada");
    }

    @Test
    void anImportReadsTimesInTheZoneOfTheCommandOrElseOfTheSpace() {
        String diary = cli.file("diary.csv", "time,text\n2026-08-07 10:00,I planted the tulip bulbs.\n");
        cli.ok("profile", "--set-zone", "Asia/Tokyo");

        assertThat(cli.read(diary).each("time")).containsExactly("2026-08-07T01:00:00Z");
        assertThat(cli.read(diary, "--zone", "+02:00").each("time")).containsExactly("2026-08-07T08:00:00Z");
        assertThat(cli.read(diary, "--store", home.toString()).each("time")).containsExactly("2026-08-07T10:00:00Z");
        cli.ok("import", diary);
        assertThat(cli.ok("export").each("time")).containsExactly("2026-08-07T01:00:00Z");
    }

    @Test
    void yesterdayIsInTheZoneOfTheCommandOrElseOfTheSpace() {
        cli.pipe("""
                {"id": "tulips", "text": "I planted the tulip bulbs.", "time": "2026-08-06T10:00:00-07:00"}
                {"id": "phone", "text": "My brother phoned about the car.", "time": "2026-08-07T10:00:00-07:00"}
                """, "import", "-");
        String question = "What happened yesterday?";
        String now = "--now=2026-08-07T19:00-07:00";

        assertThat(cli.recall(question, now)).startsWith("phone");
        assertThat(cli.recall(question, now, "--zone", "America/Los_Angeles")).startsWith("tulips");
        cli.ok("profile", "--set-zone", "America/Los_Angeles");
        assertThat(cli.recall(question, now)).startsWith("tulips");
        assertThat(cli.refused("profile", "--set-zone", "Lisbon")).contains("Lisbon");
    }
}
