package dev.larch.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Query;
import dev.larch.cli.Cli;
import dev.larch.cli.CliTest;
import dev.larch.importers.json.EnumNames;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RecallTest extends CliTest {
    @BeforeEach
    void remember() {
        cli.pipe("""
                {"id": "bees", "text": "I keep bees on the roof.", "speaker": "Ada", "time": "2024-03-08T10:00:00Z", "session": "1", "metadata": {"n": 1}}
                {"id": "honey", "text": "Do the bees give much honey?", "speaker": "Bo", "time": "2024-03-08T10:01:00Z", "session": "1"}
                {"id": "move", "text": "We moved to Lisbon by train.", "speaker": "Ada", "time": "2024-05-01T09:00:00Z", "session": "2", "tags": ["home"]}
                """, "import", "-");
    }

    @Test
    void alsoRecallsFromFurtherSpacesAndNamesThem() {
        cli.ok("add", "Parental leave lasts sixteen weeks", "--space", "handbook");

        Cli.Result result =
                cli.ok("recall", "parental leave", "-k", "1", "--also", "handbook", "--also", "typo", "--json");

        assertThat(result.json().at("/hits/0/space").asText()).isEqualTo("handbook");
        assertThat(result.err()).contains("\"typo\" of --also is empty");
        assertThat(cli.ok("recall", "parental leave", "--also", "handbook")
                        .lines()
                        .get(0))
                .contains("handbook  ");
    }

    @Test
    void aResultHasTheFixedShape() {
        JsonNode result =
                cli.ok("recall", "moved to Lisbon", "--json", "-k", "1").json();

        assertThat(result.get("query").asText()).isEqualTo("moved to Lisbon");
        assertThat(result.get("hits")).hasSize(1);
        assertThat(result.at("/hits/0/id").asText()).isEqualTo("move");
        assertThat(result.at("/hits/0/type").asText()).isEqualTo("memory");
        assertThat(result.at("/hits/0/score").isNumber()).isTrue();
    }

    @Test
    void everyModeIsReachedByItsName() {
        for (String mode : EnumNames.all(Query.Mode.class)) {
            assertThat(cli.recall("We moved to Lisbon", "--mode", mode))
                    .as(mode)
                    .contains("move");
        }
    }

    @Test
    void filtersNarrowTheHits() {
        assertThat(cli.recall("bees", "--speaker", "Bo")).containsExactly("honey");
        assertThat(cli.recall("bees", "--session", "2")).containsExactly("move");
        assertThat(cli.recall("bees", "--tag", "home")).containsExactly("move");
        assertThat(cli.recall("Lisbon", "--metadata", "n=1")).containsExactly("bees");
        assertThat(cli.recall("bees", "--from", "2024-03-08T10:01Z", "--until", "2024-04-01"))
                .containsExactly("honey");
        assertThat(cli.recall("Lisbon", "--order", "time")).containsExactly("bees", "honey", "move");
        assertThat(cli.ok("list", "--json", "--speaker", "Ada", "--latest", "1").each("id"))
                .containsExactly("move");
    }

    @Test
    void aListKeepsAPhraseAndCounts() {
        cli.ok("add", "To be, or not to be.", "--id", "hamlet");

        assertThat(cli.ok("list", "--json", "--phrase", "OR NOT").each("id")).containsExactly("hamlet");
        assertThat(cli.ok("list", "--count", "--phrase", "not or").out()).isEqualToIgnoringNewLines("0");
        assertThat(cli.ok("list", "--count").out()).isEqualToIgnoringNewLines("4");
        assertThat(cli.refused("list", "--phrase", "?")).contains("no word");
    }

    @Test
    void queriesAreAnsweredInOrderUntilOneIsMalformed() {
        Cli.Result result =
                cli.pipe("{\"query\": \"honey\", \"n\": 1}\n\n{\"query\": \"roof\"}\n{}\n", "recall", "--queries", "-");

        assertThat(result.each("query")).containsExactly("honey", "roof");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("line 4");
    }

    @Test
    void aSummaryExpandsToItsSources() {
        String summary = cli.recall("bees on the roof", "--view", "summaries").get(0);

        assertThat(cli.ok("expand", summary, "--json").each("id")).contains("bees");
        assertThat(cli.ok("tree", "--node", summary).out()).contains(summary, "roof");
    }

    @Test
    void aHitExplainsItselfAndContextKeepsToItsBudget() {
        assertThat(cli.ok("recall", "roof", "--explain").out()).contains("signals: ", "terms +", "time path: time:");
        assertThat(cli.ok("recall", "roof", "--explain", "--without", "terms,links")
                        .out())
                .doesNotContain("terms +");

        assertThat(cli.ok("recall", "roof", "--json", "--budget", "30")
                        .json()
                        .get("tokens")
                        .asInt())
                .isBetween(1, 30);
        assertThat(cli.ok("working-memory", "roof", "--session", "2", "--budget", "300")
                        .out())
                .contains("roof", "Lisbon");
    }

    @Test
    void anEmptySpaceNamesTheOthers() {
        Cli.Result result = cli.ok("recall", "bees", "--space", "typo");

        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("\"typo\" is empty", "default");
    }
}
