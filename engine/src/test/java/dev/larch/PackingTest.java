package dev.larch;

import static dev.larch.Harness.dialogue;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PackingTest {
    private static final String SQL = "DELETE FROM sessions\nWHERE expired_at < now()\n  AND keep = false;";
    private static final String TABLE = "| Drug | Dose |\n|---|---|\n| Aspirin | never |\n| Ibuprofen | 200 mg |";
    private static final String CODE = "```\nif (dry) {\n    return;\n}\n\nerase(disk);\n```";
    private static final String ITEM = "- Erase the disk. But only once the backup is checked.";

    @RegisterExtension
    final Harness harness = new Harness();

    private static Recall recall(MemorySpace space, String question, int budget) {
        return space.recall(Query.builder(question).budget(budget).build());
    }

    static Stream<String> blocks() {
        return Stream.of(SQL, TABLE, CODE, ITEM);
    }

    @ParameterizedTest
    @MethodSource("blocks")
    void aBlockIsWholeOrAbsentAtEveryBudgetAndEveryCutShows(String block) {
        MemorySpace space = harness.space();
        String text = "We spoke of the clean-up at length.\n\n" + block + "\n\nAfterwards the team went home.";
        space.remember(text);
        List<String> lines =
                block.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();

        for (int budget = 1; budget < 120; budget++) {
            for (String form : List.of("", "Summarize ")) {
                Recall recall = recall(space, form + "sessions aspirin erase disk clean-up", budget);

                assertThat(recall.tokens()).isLessThanOrEqualTo(budget);
                if (!recall.hits().isEmpty() && !recall.hits().get(0).text().equals(text)) {
                    assertThat(recall.context()).contains("…");
                }
                if (Stream.of("sessions", "Aspirin", "erase", "Erase").anyMatch(recall.context()::contains)) {
                    assertThat(recall.context()
                                    .lines()
                                    .map(line -> line.replace("…", "").strip()))
                            .containsAll(lines);
                }
            }
        }
        assertThat(recall(space, "clean-up", 120).context()).contains(lines);
    }

    @Test
    void codeKeepsItsLayoutAndNoLineOfItPassesForAnotherMemory() {
        MemorySpace space = harness.space();
        space.remember(SQL);

        assertThat(space.recall("sessions").context().lines().skip(1))
                .containsExactly("  DELETE FROM sessions", "  WHERE expired_at < now()", "    AND keep = false;");
    }

    @Test
    void whatDoesNotFitIsNamed() {
        MemorySpace space = harness.space();
        space.remember(memory("sql", SQL).build());

        Recall recall = recall(space, "delete sessions", 20);

        assertThat(recall.hits()).isEmpty();
        assertThat(recall.context()).isEmpty();
        assertThat(recall.leftOut()).containsExactly("sql");
    }

    @Test
    void aLongTextWithoutPunctuationIsCutAroundWhatMatches() {
        MemorySpace space = harness.space();
        String filler = "and so we went on and on ".repeat(60);
        space.remember(filler + "the locker code is heron seven " + filler);

        assertThat(recall(space, "locker code", 40).context())
                .contains("] … ", "the locker code is heron seven")
                .endsWith(" …");
    }

    @Test
    void theSentenceThatAnswersIsKeptBeforeCourtesies() {
        MemorySpace space = harness.space();
        space.remember("Sure, I would be glad to help with that! Thanks for asking. ".repeat(5)
                + "The ferry leaves Tallinn at 07:40. Let me know if you need more.");

        assertThat(recall(space, "When does the ferry leave?", 30).context())
                .contains("The ferry leaves Tallinn at 07:40.")
                .doesNotContain("glad");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Good morning!", "Hi there", "Thanks, bye."})
    void aGreetingRecallsNothingIntoAPrompt(String greeting) {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(20));
        space.remember("Good morning! Hi there. Thanks, bye.");

        assertThat(space.recall(greeting).nothingRelevant()).isTrue();
        assertThat(recall(space, greeting, 500).context()).isEmpty();
    }

    @Test
    void aStatementOfWhatIsAskedForIsRelevantThoughItSharesNoWord() {
        MemorySpace space = harness.space();
        space.remember(memory("name", "I'm Ada.").speaker("user").build());
        space.awaitSummaries();

        assertThat(space.recall("What's my name?").nothingRelevant()).isFalse();
        assertThat(space.recall("Which glacier melted?").nothingRelevant()).isTrue();
    }
}
