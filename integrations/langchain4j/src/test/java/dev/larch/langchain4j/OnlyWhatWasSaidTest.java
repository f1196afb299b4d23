package dev.larch.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.model.moderation.Moderation;
import dev.langchain4j.model.moderation.ModerationModel;
import dev.langchain4j.model.moderation.ModerationRequest;
import dev.langchain4j.model.moderation.ModerationResponse;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.Moderate;
import dev.langchain4j.service.ModerationException;
import dev.langchain4j.service.UserMessage;
import dev.larch.Filter;
import dev.larch.testing.Reply;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OnlyWhatWasSaidTest extends ServiceTest {
    record Pet(String kind) {}

    interface Typed {
        Pet pet(@MemoryId String user, @UserMessage String message);

        boolean yes(@MemoryId String user, @UserMessage String message);

        DayOfWeek day(@MemoryId String user, @UserMessage String message);

        Set<DayOfWeek> days(@MemoryId String user, @UserMessage String message);

        List<String> lines(@MemoryId String user, @UserMessage String message);
    }

    interface Moderated {
        @Moderate
        String moderated(@MemoryId String user, @UserMessage String message);
    }

    /** Objects to a rude reply in one of the ways that the framework offers. */
    record Manners(String way) implements OutputGuardrail {
        @Override
        public OutputGuardrailResult validate(AiMessage reply) {
            if (!reply.text().contains("Rude")) {
                return success();
            }
            return switch (way) {
                case "retry" -> retry("Rude.");
                case "reprompt" -> reprompt("Rude.", "Be polite.");
                case "rewrite" -> successWith("Polite.");
                case "remove" -> OutputGuardrailResult.fatalWithMessageRemoval("Rude.");
                case "throw" -> throw new IllegalStateException("Rude.");
                default -> fatal("Rude.");
            };
        }

        @Override
        public CompletableFuture<OutputGuardrailResult> validateAsync(OutputGuardrailRequest request) {
            return CompletableFuture.completedFuture(validate(request));
        }
    }

    private Assistant guarded(String way) {
        return service(memory)
                .outputGuardrails(new Manners(way), new Manners("fatal"))
                .registerListeners(memory.listeners())
                .build();
    }

    private static String call(Assistant assistant, String how, String question) {
        return switch (how) {
            case "stream" -> streamed(assistant.stream("ada", question));
            case "later" -> assistant.later("ada", question).join();
            default -> assistant.chat("ada", question);
        };
    }

    private List<String> said() {
        return stored().stream().filter(text -> !text.isEmpty()).toList();
    }

    @ParameterizedTest
    @CsvSource({
        "retry, chat",
        "reprompt, chat",
        "rewrite, chat",
        "reprompt, stream",
        "rewrite, stream",
        "retry, later",
        "rewrite, later"
    })
    void theDeliveredReplyIsStoredAndTheRefusedOneIsNot(String way, String how) {
        ada.remember("I keep bees.");
        server.next(Reply.text("Rude."), Reply.text("Polite."));

        assertThat(call(guarded(way), how, "What do I keep?")).isEqualTo("Polite.");

        assertThat(stored()).containsExactly("I keep bees.", "What do I keep?", "Polite.");
        assertThat(server.requests()).allMatch(request -> request.prompt().contains("I keep bees."));
    }

    @ParameterizedTest
    @CsvSource({"fatal, chat", "fatal, stream", "retry, chat", "throw, chat", "remove, chat", "remove, later"})
    void aReplyThatIsNeverDeliveredIsErasedAndNothingIsStoredTwice(String way, String how) {
        Assistant assistant = guarded(way);
        assistant.chat("ada", "I keep bees.");
        server.otherwise(Reply.text("Rude."));

        assertThatThrownBy(() -> call(assistant, how, "Like them?"))
                .hasStackTraceContaining(OutputGuardrailException.class.getName());
        server.otherwise(Reply.text("Yes."));
        assistant.chat("ada", "Like them?");

        assertThat(said()).containsExactly("I keep bees.", "Noted.", "Like them?", "Yes.");
        assertThat(server.lastRequest().prompt()).isEqualTo("You are Sprig.\nI keep bees.\nNoted.\nLike them?");
    }

    @Test
    void aQuestionThatModerationRefusesIsErased() {
        Moderated typed = service(Moderated.class, memory)
                .moderationModel(new ModerationModel() {
                    @Override
                    public ModerationResponse doModerate(ModerationRequest request) {
                        boolean vile = request.texts().toString().contains("vile");
                        return ModerationResponse.builder()
                                .moderation(vile ? Moderation.flagged("vile") : Moderation.notFlagged())
                                .build();
                    }
                })
                .registerListeners(memory.listeners())
                .build();

        assertThatThrownBy(() -> typed.moderated("ada", "Something vile.")).isInstanceOf(ModerationException.class);
        typed.moderated("ada", "Hello.");

        assertThat(stored()).containsExactly("Hello.", "Noted.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"chat", "stream", "later"})
    void aCallThatFailsAndIsRepeatedStoresAndSendsItsQuestionOnce(String how) {
        Assistant assistant = service(memory).build();
        server.next(Reply.status(500, "{}"));
        assertThatThrownBy(() -> call(assistant, how, "I keep bees.")).isInstanceOf(RuntimeException.class);

        call(assistant, how, "I keep bees.");
        assertThat(server.lastRequest().texts("user")).containsExactly("I keep bees.");

        call(assistant, how, "I keep bees.");
        assertThat(stored()).containsExactly("I keep bees.", "Noted.", "I keep bees.", "Noted.");
    }

    @Test
    void aFailureInTheToolLoopDoublesNoQuestionEither() {
        Assistant assistant = service(memory).tools(memory.tools()).build();
        server.next(Reply.toolCalls("recall", "{\"query\": \"bees\"}"), Reply.status(500, "{}"));
        assertThatThrownBy(() -> assistant.chat("ada", "Any news?")).isInstanceOf(RuntimeException.class);

        assistant.chat("ada", "Any news?");

        assertThat(stored()).containsOnlyOnce("Any news?");
    }

    @Test
    void aTypedResultsFormatIsSentAndNotStored() {
        Typed typed = service(Typed.class, memory)
                .registerListeners(memory.listeners())
                .build();
        server.next(Reply.text("No JSON."), Reply.text("{\"kind\": \"bee\"}"), Reply.text("true"));
        server.otherwise(Reply.text("MONDAY"));

        assertThatThrownBy(() -> typed.pet("ada", "Pet?")).isInstanceOf(RuntimeException.class);
        typed.pet("ada", "Pet?");
        typed.yes("ada", "Sure?");
        typed.day("ada", "Day?");
        typed.days("ada", "Days?");
        typed.lines("ada", "Lines?");

        assertThat(server.requests()).allMatch(request -> request.prompt().contains("You must"));
        assertThat(stored())
                .containsExactly(
                        "Pet?",
                        "{\"kind\": \"bee\"}",
                        "Sure?",
                        "true",
                        "Day?",
                        "MONDAY",
                        "Days?",
                        "MONDAY",
                        "Lines?",
                        "MONDAY");
    }

    private void forgetThePin() {
        ada.list(Filter.all().matching(kept -> kept.text().contains("4711")))
                .toList()
                .forEach(kept -> ada.forget(kept.id()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"My PIN is 4711.", "My PIN is forty-seven eleven."})
    void aForgottenSecretDoesNotReturnInAToolCall(String told) {
        Assistant assistant = service(memory).tools(memory.tools()).build();
        Reply remember = Reply.toolCalls("remember", "{\"text\": \"PIN is 4711\", \"key\": \"pin\"}");
        server.next(remember, Reply.text("Done."), remember);
        assistant.chat("ada", told);
        assistant.chat("ada", "Once more.");

        forgetThePin();
        assistant.chat("ada", "What is my PIN?");

        assertThat(server.lastRequest().body().toString()).doesNotContain("is 4711");
        assertThat(stored()).noneMatch(text -> text.contains("is 4711"));
    }

    @Test
    void norInReasoningOrInWhatAFailedCallRetrieved() {
        ChatMemory chat = memory.get("ada");
        chat.add(
                dev.langchain4j.data.message.UserMessage.from("My PIN is 4711."),
                AiMessage.builder().text("Fine.").thinking("So 4711.").build());
        forgetThePin();
        assertThat(chat.messages()).containsExactly(AiMessage.from("Fine."));

        ada.remember("The PIN is 4711.");
        Assistant assistant = service(memory).build();
        server.next(Reply.status(500, "{}"));
        assertThatThrownBy(() -> assistant.chat("ada", "What is the PIN?")).isInstanceOf(RuntimeException.class);
        assertThat(server.lastRequest().prompt()).contains("4711");
        forgetThePin();
        assistant.chat("ada", "Hello?");
        assertThat(server.lastRequest().prompt()).doesNotContain("4711");
    }

    @Test
    void forgettingAConversationReachesItsWindowCallsAndSavedFacts() {
        Assistant assistant = service(memory).tools(memory.tools()).build();
        assistant.chat(new ConversationId("ada", "friday"), "I keep bees.");
        server.next(Reply.toolCalls("remember", "{\"text\": \"PIN is 4711\"}"));
        assistant.chat(new ConversationId("ada", "monday"), "Save my PIN.");

        ada.forget(Filter.all().session("monday"));

        assertThat(stored()).containsExactly("I keep bees.", "Noted.");
        assertThat(memory.get(new ConversationId("ada", "monday")).messages()).isEmpty();
    }
}
