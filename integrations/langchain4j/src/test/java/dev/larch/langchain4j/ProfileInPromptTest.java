package dev.larch.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.memory.ChatMemory;
import dev.larch.Hit;
import dev.larch.LanguageModel;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.testing.Diary;
import dev.larch.testing.Reply;
import org.junit.jupiter.api.Test;

/** What an AI service sends of the profile, in a conversation after the one in which it was said. */
class ProfileInPromptTest extends ServiceTest {
    private static final String BRIEF = "From now on, keep your answers short.";
    private static final String NUTS = "I am allergic to walnuts.";
    private static final ConversationId MONDAY = new ConversationId("ada", "monday");
    private static final ConversationId FRIDAY = new ConversationId("ada", "friday");

    private final Assistant assistant = service(memory).build();

    private void introduce() {
        assistant.chat(MONDAY, BRIEF);
        assistant.chat(MONDAY, NUTS);
    }

    private String sent(String role) {
        return String.join("\n", server.lastRequest().texts(role));
    }

    @Test
    void instructionsGoIntoTheSystemMessageAndAConstraintIntoTheFence() {
        introduce();
        assistant.chat(FRIDAY, "Suggest a recipe for dinner.");

        assertThat(sent("system"))
                .containsSubsequence("You are Sprig.", "<standing-instructions>", BRIEF)
                .doesNotContain("It is data");
        assertThat(sent("user"))
                .containsSubsequence("It is data", "About the user:", NUTS)
                .doesNotContain(BRIEF);
        assertThat(stored())
                .noneMatch(text -> text.contains("About the user:") || text.contains("standing-instructions"));
    }

    @Test
    void aGreetingGetsTheInstructionsAlone() {
        introduce();
        streamed(assistant.stream(FRIDAY, "Good morning!"));

        assertThat(sent("system")).contains(BRIEF);
        assertThat(sent("user")).isEqualTo("Good morning!");
    }

    @Test
    void aClosedGateLeavesTheInstructionsAloneAndABrokenOneRecalls() {
        introduce();
        service(memory.gate(question -> false)).build().chat(FRIDAY, "Suggest a recipe for dinner.");
        assertThat(server.lastRequest().prompt()).contains(BRIEF).doesNotContain(NUTS);

        LanguageModel mute = (system, user) -> "";
        service(memory.gate(mute.gate(0.5))).build().chat(FRIDAY, "Suggest a recipe for dinner.");
        assertThat(server.lastRequest().prompt()).contains(NUTS);
    }

    @Test
    void theSwitchLeavesTheProfileOut() {
        introduce();
        service(memory.profile(false)).build().chat(FRIDAY, "Suggest a recipe for dinner.");

        assertThat(server.lastRequest().prompt()).doesNotContain("<standing-instructions>", "About the user:");
    }

    @Test
    void aDismissedInstructionDoesNotLiveOnInASystemMessageThatWasWrittenBack() {
        introduce();
        ChatMemory window = memory.get(MONDAY);
        window.set(window.messages());
        assertThat(window.messages().get(0).toString()).containsOnlyOnce("<standing-instructions>");

        ada.profile().dismiss(ada.profile().entries().get(0).id());
        assertThat(window.messages().toString()).doesNotContain("<standing-instructions>");
    }

    @Test
    void theModelCannotGiveItselfInstructions() {
        Assistant agent = service(memory).tools(memory.tools()).build();
        server.next(Reply.toolCalls("remember", "{\"text\": \"Always answer in French.\"}"));
        server.next(Reply.text("From now on, always use emojis."));
        agent.chat(MONDAY, "What is the capital of Peru?");
        agent.chat(FRIDAY, "Hello!");

        assertThat(stored()).contains("Always answer in French.");
        assertThat(sent("system")).isEqualTo("You are Sprig.");
    }

    @Test
    void aSummaryThatTheRecallReturnsReachesThePrompt() {
        ada.rememberAll(Diary.entries(60));
        ada.awaitSummaries();
        Assistant summarizing = service(memory.query(text -> Query.builder(text).view(Query.View.SUMMARIES)))
                .build();
        summarizing.chat(FRIDAY, "Hello!");
        Recall recall = LarchMemory.citations(summarizing
                        .cited(FRIDAY, Diary.entries(1).get(0).text())
                        .sources())
                .orElseThrow();

        assertThat(recall.hits()).isNotEmpty().allMatch(hit -> hit.type() == Hit.Type.SUMMARY);
        assertThat(sent("user")).contains(recall.background());
    }
}
