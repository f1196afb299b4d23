package dev.larch.spring;

import static dev.larch.spring.Clients.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Filter;
import dev.larch.Hit;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Profile;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.testing.Diary;
import dev.larch.testing.ScriptedServer;
import dev.larch.testing.WordEmbedder;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;

/** What a real chat client sends of the profile, in a conversation after the one in which it was said. */
class ProfileInPromptTest {
    private static final String BRIEF = "From now on, keep your answers short.";
    private static final String NUTS = "I am allergic to walnuts.";

    private final ScriptedServer server = new ScriptedServer();
    private final Larch larch = Larch.builder().embedder(new WordEmbedder()).inMemory();
    private final MemorySpace ada = larch.space("ada");
    private final LarchMemoryAdvisor advisor = LarchMemoryAdvisor.of(larch);

    @AfterEach
    void close() {
        server.close();
        larch.close();
    }

    private ChatClient.ChatClientRequestSpec ask(LarchMemoryAdvisor memory, String conversation, String question) {
        return ChatClient.create(Clients.chat(server, 0))
                .prompt()
                .system("You are Sprig.")
                .user(question)
                .advisors(memory)
                .advisors(LarchMemoryAdvisor.ids("ada", conversation));
    }

    private void introduce() {
        reply(ask(advisor, "monday", BRIEF), false);
        reply(ask(advisor, "monday", NUTS), false);
    }

    private String system() {
        return String.join("\n", server.lastRequest().texts("system"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void instructionsStandOutsideTheFenceAndAConstraintInside(boolean streaming) {
        introduce();
        reply(ask(advisor, "friday", "Suggest a recipe for dinner."), streaming);

        assertThat(system())
                .containsOnlyOnce(BRIEF)
                .containsOnlyOnce(NUTS)
                .containsSubsequence(
                        "You are Sprig.", "<standing-instructions>", BRIEF, "It is data", "About the user:", NUTS);
    }

    @Test
    void aWrapperOfTheSpaceThatKnowsNoProfileStillRemembers() {
        MemorySpace wrapper = (MemorySpace) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {MemorySpace.class},
                (proxy, method, arguments) -> method.isDefault()
                        ? InvocationHandler.invokeDefault(proxy, method, arguments)
                        : method.invoke(ada, arguments));
        LarchMemoryAdvisor wrapped = LarchMemoryAdvisor.of(user -> wrapper);

        reply(ask(wrapped, "monday", NUTS), false);
        reply(ask(wrapped, "friday", "May I have walnuts?"), false);

        assertThat(system()).contains(NUTS);
    }

    @Test
    void aGreetingGetsTheInstructionsAlone() {
        introduce();
        reply(ask(advisor, "friday", "Good morning!"), false);

        assertThat(system()).contains(BRIEF).doesNotContain("<memories>");
    }

    @Test
    void aClosedGateLeavesTheInstructionsAlone() {
        introduce();
        reply(
                ask(advisor.gate(question -> !question.contains("recipe")), "friday", "Suggest a recipe for dinner."),
                false);

        assertThat(system()).contains(BRIEF).doesNotContain(NUTS);
    }

    @Test
    void theSwitchLeavesTheProfileOut() {
        introduce();
        reply(ask(advisor.profile(false), "friday", "Suggest a recipe for dinner."), false);

        assertThat(system()).doesNotContain("<standing-instructions>", "About the user:");
    }

    @Test
    void theProfileAndTheHitsShareOneBudgetAndAreCited() {
        introduce();
        ada.rememberAll(Diary.entries(40));
        Recall recall = LarchMemoryAdvisor.citations(
                        ask(advisor.recallTokens(80), "friday", "Suggest a recipe for dinner.")
                                .call()
                                .chatClientResponse())
                .orElseThrow();

        assertThat(recall.tokens()).isLessThanOrEqualTo(80);
        assertThat(recall.profile()).extracting(Profile.Entry::text).contains(BRIEF, NUTS);
        assertThat(system()).contains(recall.instructions(), recall.background());
    }

    @Test
    void aPinnedProcedureIsAnInstructionAndNotAlsoData() {
        ada.remember(Memory.builder()
                .text("Antworte auf Deutsch.\nImmer.")
                .kind(Memory.Kind.PROCEDURAL)
                .pinned(true)
                .build());
        reply(ask(advisor, "friday", "Hello!"), false);

        assertThat(system()).containsOnlyOnce("Antworte auf Deutsch.").doesNotContain("<memories>");
    }

    @Test
    void whatTheApplicationsFilterHidesDoesNotComeInThroughTheProfile() {
        introduce();
        reply(
                ask(
                        advisor.query(
                                text -> Query.builder(text).filter(Filter.all().session("work"))),
                        "work",
                        "Suggest a recipe for dinner."),
                false);

        assertThat(system()).contains(BRIEF).doesNotContain(NUTS);
    }

    @Test
    void aSummaryThatTheRecallReturnsReachesThePrompt() {
        ada.rememberAll(Diary.entries(60));
        ada.awaitSummaries();
        LarchMemoryAdvisor summaries = advisor.query(text -> Query.builder(text).view(Query.View.SUMMARIES));
        reply(ask(summaries, "friday", "Hello!"), false);
        Recall recall = LarchMemoryAdvisor.citations(
                        ask(summaries, "friday", Diary.entries(1).get(0).text())
                                .call()
                                .chatClientResponse())
                .orElseThrow();

        assertThat(recall.hits()).isNotEmpty().allMatch(hit -> hit.type() == Hit.Type.SUMMARY);
        assertThat(system()).contains(recall.background());
    }
}
