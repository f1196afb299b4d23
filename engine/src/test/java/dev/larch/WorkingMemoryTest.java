package dev.larch;

import static dev.larch.Harness.dialogue;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WorkingMemoryTest {
    @RegisterExtension
    final Harness harness = new Harness();

    private MemorySpace filled() {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(80));
        space.remember(memory("pin", "Ada is allergic to nuts.").pinned(true).build());
        return space;
    }

    @Test
    void itHasAllFourPartsAndNothingTwice() {
        WorkingMemory prompt = filled().workingMemory(
                        "s3", Query.builder("garden nuts lens").budget(600).build());

        assertThat(ids(prompt.pinned().stream())).containsExactly("pin");
        List<String> turns = ids(prompt.turns().stream());
        assertThat(turns).endsWith("t78", "t79").doesNotContain("t60");
        assertThat(prompt.recalled())
                .extracting(Hit::id)
                .isNotEmpty()
                .doesNotContain("pin")
                .doesNotContainAnyElementsOf(turns);
        assertThat(Pattern.compile("(?:Item|detail)(\\d+)")
                        .matcher(prompt.summary())
                        .results()
                        .map(match -> Integer.parseInt(match.group(1))))
                .isNotEmpty()
                .allMatch(turn -> turn >= 60 && !turns.contains("t" + turn));
        assertThat(prompt.context())
                .startsWith(prompt.background())
                .contains("allergic", prompt.summary())
                .endsWith("detail79.");
    }

    @Test
    void itFitsEveryBudget() {
        MemorySpace space = filled();
        for (int budget = 1; budget < 1_500; budget += 37) {
            assertThat(space.workingMemory(
                                    "s3",
                                    Query.builder("garden").k(50).budget(budget).build())
                            .tokens())
                    .isBetween(budget < 200 ? 0 : budget / 2, budget);
            assertThat(space.workingMemory("", budget).tokens()).isBetween(budget < 200 ? 0 : budget / 2, budget);
        }
    }

    @Test
    void withoutAQueryItEmbedsNothingAndKeepsTurnsThatAreNotSearchable() {
        MemorySpace space = filled();
        space.remember(
                Memory.builder().id("tool").session("s3").payload(new byte[30]).build());
        harness.words.embedded.clear();

        WorkingMemory prompt = space.workingMemory("s3", 10_000);

        assertThat(ids(prompt.turns().stream())).hasSize(21).endsWith("tool");
        assertThat(prompt.summary()).isEmpty();
        assertThat(harness.words.embedded).isEmpty();
    }

    @Test
    void aQueryWithoutABudgetIsRefused() {
        assertThatThrownBy(() ->
                        filled().workingMemory("s3", Query.builder("garden").build()))
                .hasMessageContaining("budget");
    }

    @Test
    void aCounterThatRoundsDownCostsNoRecall() {
        MemorySpace space = harness.space(harness.builder().tokenCounter(text -> text.length() / 16));
        space.rememberAll(dialogue(80));
        for (int budget = 100; budget < 300; budget += 7) {
            WorkingMemory prompt = space.workingMemory(
                    "", Query.builder("garden").k(50).budget(budget).build());

            assertThat(prompt.recalled()).isNotEmpty();
            assertThat(prompt.tokens()).isLessThanOrEqualTo(budget);
        }
    }
}
