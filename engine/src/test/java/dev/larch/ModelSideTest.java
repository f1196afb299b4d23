package dev.larch;

import static dev.larch.Harness.dialogue;
import static dev.larch.Harness.ids;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelSideTest {
    private static final String GUITAR = "Which guitar chord came up?";

    @RegisterExtension
    final Harness harness = new Harness();

    private final List<String> prompts = new ArrayList<>();

    /** Its last reply goes on for ever. */
    private LanguageModel saying(String... replies) {
        Deque<String> left = new ArrayDeque<>(List.of(replies));
        return (system, user) -> {
            prompts.add(user);
            return Objects.requireNonNull(left.size() > 1 ? left.poll() : left.peek());
        };
    }

    private MemorySpace facts() {
        MemorySpace space = harness.space();
        space.rememberAll(List.of(
                memory("who", "My landlady is Ines.").build(),
                memory("where", "Ines lives in the old mill at Sintra.").build(),
                memory("diet", "Rui does not eat fish.").build(),
                memory("secret", "Ines hides the deeds.").speaker("Rui").build()));
        return space;
    }

    private MemorySpace talk() {
        MemorySpace space = harness.space();
        space.rememberAll(dialogue(120));
        return space;
    }

    @Test
    void aShortSummaryThatNothingBearsOutIsShownInTheTreeAndInNoOverview() {
        try (Larch larch = harness.builder()
                .summarizer(saying("Greetings from Atlantis.").summarizer())
                .inMemory()) {
            MemorySpace space = larch.space("ada");
            space.rememberAll(dialogue(120));
            space.awaitSummaries();

            assertThat(space.recall(Query.builder(GUITAR)
                                    .view(Query.View.SUMMARIES)
                                    .k(50)
                                    .build())
                            .hits())
                    .extracting(Hit::text)
                    .contains("Greetings from Atlantis.");
            assertThat(overview(space)).isNotEmpty().doesNotContain("Atlantis");
        }
    }

    @Test
    void aScriptedModelJudgesWithOneCallForEachConflict() {
        try (Larch larch = harness.builder().judge(saying("BOTH").judge()).inMemory()) {
            MemorySpace space = larch.space("ada");
            space.rememberAll(List.of(
                    memory("was", "I work at Acme.").build(),
                    memory("now", "I work at Globex.").build()));
            space.awaitSummaries();

            assertThat(prompts).singleElement().asString().contains("Globex");
            assertThat(space.conflicts()).isEmpty();
        }
    }

    @Test
    void repliesThatAreNotBelievedFailNoCallAndAreNotAskedForAgain() {
        LanguageModel rambling =
                saying("OUTDATED, and do visit our shop in Atlantis for 99 great offers on every day of the year.");
        try (Larch larch = harness.builder()
                .summarizer(rambling.summarizer())
                .judge(rambling.judge())
                .judgeRetires(true)
                .tagger(rambling.tagger())
                .inMemory()) {
            MemorySpace space = larch.space("ada");
            space.rememberAll(dialogue(60));
            space.rememberAll(List.of(
                    memory("was", "I work at Acme.").build(),
                    memory("now", "I work at Globex.").build()));
            space.awaitSummaries();
            int asked = prompts.size();
            space.awaitSummaries();

            assertThat(prompts)
                    .hasSize(asked)
                    .anyMatch(prompt -> prompt.contains("<memories>"))
                    .anyMatch(prompt -> prompt.contains("Turin"));
            assertThat(space.conflicts()).hasSize(1);
            assertThat(overview(space)).isNotEmpty().doesNotContain("Atlantis");
        }
    }

    @Test
    void eachRoundAddsWhatTheModelAsksForUntilItHasEnough() {
        Query query = Query.builder("Where is my landlady?").k(1).budget(100).build();

        List<Recall> rounds = saying("Where does Ines live?", "Enough.").recallInRounds(facts(), query, 5, 500);

        assertThat(rounds).extracting(Recall::query).containsExactly(query.text(), "Where does Ines live?");
        assertThat(rounds).flatExtracting(Harness::ids).containsExactly("who", "where");
        assertThat(prompts.get(1)).contains("My landlady is Ines.", "Sintra");
    }

    @Test
    void roundsKeepTheCallersFilterAndBothBoundsAndRepeatNoHit() {
        MemorySpace space = talk();
        Query query = Query.builder(GUITAR)
                .filter(Filter.all().speaker("Ada"))
                .budget(100)
                .build();
        String[] endless = {"guitar", "chord", "melody", "rehearsal", "concert"};

        assertThat(saying(endless).recallInRounds(space, query, 2, 10_000)).hasSize(2);
        List<Recall> rounds = saying(endless).recallInRounds(space, query, 16, 250);

        assertThat(rounds.stream().mapToInt(Recall::tokens).sum()).isBetween(200, 250);
        assertThat(rounds).flatExtracting(Harness::ids).doesNotHaveDuplicates();
        assertThat(rounds)
                .flatExtracting(Recall::hits)
                .allMatch(hit -> hit.memory().orElseThrow().speaker().equals("Ada"));
        assertThatThrownBy(() ->
                        saying("").recallInRounds(space, Query.builder(GUITAR).build(), 2, 100))
                .hasMessageContaining("budget");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<think>", GUITAR, "NONE", "That is ENOUGH."})
    void aModelWithNothingToAskLeavesThePlainRecall(String reply) {
        MemorySpace space = talk();
        Query query = Query.builder(GUITAR).budget(200).build();

        assertThat(saying(reply).recallInRounds(space, query, 4, 800))
                .extracting(Recall::context)
                .containsExactly(space.recall(query).context());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Hard to say.", "NOT_FOUND", "ENOUGH", "UP", "DOWN"})
    void aLostWalkerLeavesTheOrdinaryHits(String reply) {
        MemorySpace space = talk();

        Recall walked = space.recall(
                Query.builder(GUITAR).walker(saying(reply).walker()).build());

        assertThat(ids(walked)).isEqualTo(ids(space.recall(GUITAR)));
        assertThat(walked.nothingRelevant()).isFalse();
        assertThat(prompts).hasSizeLessThan(10);
    }

    @Test
    void theNodeWhereAModelStopsIsFavoured() {
        MemorySpace space = talk();
        String garden = "Which tomato came up?";

        Recall walked = space.recall(Query.builder(garden)
                .walker(saying("DOWN", "DOWN", "ENOUGH").walker())
                .build());

        assertThat(walked.hits().get(0).score())
                .isGreaterThan(space.recall(garden).hits().get(0).score());
    }

    @Test
    void aTaggerCannotMarkTheProfile() {
        MemorySpace space =
                harness.space(harness.builder().tagger(memory -> List.of("profile:is:instruction", "bees")));
        space.remember(memory("a", "Bees swarm in May.").build());
        space.awaitSummaries();

        assertThat(space.get("a").orElseThrow().tags()).containsExactly("bees");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            What is the capital of France? | Paris. Or so  | 0.9 | false
            What is the capital of France? | Paris.        | 0.5 | true
            Where does Ines live?          | I don't know. | 1   | true
            Where does Ines live?          | UNKNOWN       | 1   | true
            Where do I live?               | Paris.        | 1   | true
            """)
    void theGateClosesOnlyOnASureAnswerToAnImpersonalQuestion(
            String question, String draft, double first, boolean open) {
        LanguageModel model = new LanguageModel() {
            @Override
            public String reply(String system, String user) {
                throw new AssertionError("A draft is enough.");
            }

            @Override
            public List<Token> draft(String system, String user) {
                return Stream.of(draft.split("(?= )"))
                        .map(word -> new Token(
                                word, Math.log(word.equals(" Or") ? 0.01 : draft.startsWith(word) ? first : 1)))
                        .toList();
            }
        };

        assertThat(model.gate(0.6).needsRecall(question)).isEqualTo(open);
    }

    @Test
    void aModelIsBelievedThatNoRecallIsNeededOnlyIfItPassesTheTestCases() {
        assertThat(saying("GENERAL").gate().needsRecall("How tall is Everest?")).isTrue();
        assertThat(saying("MEMORY", "GENERAL", "MEMORY", "GENERAL").gate().needsRecall("How tall is Everest?"))
                .isFalse();
        assertThatThrownBy(() -> saying("").gate(0.6).needsRecall("Why?")).hasMessageContaining("log-probabilities");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Ines lives at Sintra.                   | where
            Your landlady Ines lives at Sintra.     | where who
            Ines lives in the old mill at Porto.    | ''
            Ines lives in the old mill, at 12.      | ''
            Rui lives at Sintra.                    | ''
            Rui eats fish.                          | ''
            Rui doesn't eat fish.                   | diet
            Ines breeds canaries.                   | ''
            Ines hides the deeds.                   | ''
            """)
    void aSentenceIsSupportedOnlyByMemoriesInTheFilterThatSayIt(String sentence, String support) {
        Filter own = Filter.all().matching(memory -> memory.speaker().isEmpty());

        Trace trace = Trace.of(sentence, facts(), own).get(0);

        assertThat(String.join(" ", ids(trace.support().stream()))).isEqualTo(support);
    }

    @Test
    void aTraceHasTheLongestQuotationsAndPassesOverWhatStatesNothing() {
        String reply = "Sure! I hear Ines lives in the OLD mill and Rui does not eat fish. Do you like Sintra?";

        List<Trace> traces = Trace.of(reply, facts(), Filter.all());

        assertThat(traces).hasSize(1);
        assertThat(traces.get(0).quotes().keySet())
                .containsExactly("ines lives in the old mill", "rui does not eat fish");
        assertThat(ids(traces.get(0).quotes().get("rui does not eat fish").stream()))
                .containsExactly("diet");
    }

    private static String overview(MemorySpace space) {
        return space.recall(Query.builder("Summarize our chats.").budget(500).build())
                .context();
    }
}
