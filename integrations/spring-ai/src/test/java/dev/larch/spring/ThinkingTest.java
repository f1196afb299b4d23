package dev.larch.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import dev.larch.Filter;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.testing.Reply;
import dev.larch.testing.ScriptedServer;
import dev.larch.testing.WordEmbedder;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.anthropic.AnthropicChatModel;
import org.springframework.ai.anthropic.AnthropicChatOptions;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;

/** The providers' real chat models, against a server that thinks aloud, or answers twice, in their own formats. */
class ThinkingTest {
    enum Provider {
        ANTHROPIC,
        GOOGLE,
        OPENAI
    }

    private static final String ANTHROPIC = """
            {"id": "m", "type": "message", "role": "assistant", "model": "m", "stop_reason": "end_turn", \
            "usage": {"input_tokens": 1, "output_tokens": 1}, "content": [%s]}""";
    private static final String ANTHROPIC_CONTENT = """
            {"type": "thinking", "thinking": "She may be lying.", "signature": "s"}, {"type": "text", "text": "Nice bees."}""";
    private static final String ANTHROPIC_STREAM = """
            {"type": "message_start", "message": %s}
            {"type": "content_block_start", "index": 0, "content_block": {"type": "thinking", "thinking": "", "signature": ""}}
            {"type": "content_block_delta", "index": 0, "delta": {"type": "thinking_delta", "thinking": "She may be lying."}}
            {"type": "content_block_delta", "index": 0, "delta": {"type": "signature_delta", "signature": "s"}}
            {"type": "content_block_stop", "index": 0}
            {"type": "content_block_start", "index": 1, "content_block": {"type": "text", "text": ""}}
            {"type": "content_block_delta", "index": 1, "delta": {"type": "text_delta", "text": "Nice bees."}}
            {"type": "content_block_stop", "index": 1}
            {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 1}}
            {"type": "message_stop"}""".formatted(ANTHROPIC.formatted(""));
    private static final String GOOGLE = """
            {"modelVersion": "m", "candidates": [{"finishReason": "STOP", "content": {"role": "model", "parts": [%s]}}]}""";
    private static final String THOUGHT = "{\"text\": \"She may be lying.\", \"thought\": true}";
    private static final String OPENAI = """
            {"id": "r", "object": "chat.completion", "created": 1, "model": "m", "choices": [\
            {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": "Nice bees."}}, \
            {"index": 1, "finish_reason": "length", "message": {"role": "assistant", "content": "Fine"}}]}""";

    private final ScriptedServer server = new ScriptedServer();
    private final Larch larch = Larch.builder().embedder(new WordEmbedder()).inMemory();

    @AfterEach
    void close() {
        server.close();
        larch.close();
    }

    private ChatModel model(Provider provider, boolean streaming) {
        String url = server.url().toString();
        switch (provider) {
            case ANTHROPIC -> {
                server.otherwise(
                        streaming
                                ? events(ANTHROPIC_STREAM)
                                : Reply.status(200, ANTHROPIC.formatted(ANTHROPIC_CONTENT)));
                return AnthropicChatModel.builder()
                        .options(AnthropicChatOptions.builder()
                                .baseUrl(url)
                                .apiKey("none")
                                .build())
                        .build();
            }
            case GOOGLE -> {
                String answer = "{\"text\": \"Nice bees.\"}";
                server.otherwise(
                        streaming
                                ? events(GOOGLE.formatted(THOUGHT) + "\n" + GOOGLE.formatted(answer))
                                : Reply.status(200, GOOGLE.formatted(THOUGHT + ", " + answer + ", " + THOUGHT)));
                return GoogleGenAiChatModel.builder()
                        .genAiClient(Client.builder()
                                .vertexAI(false)
                                .apiKey("none")
                                .httpOptions(HttpOptions.builder().baseUrl(url).build())
                                .build())
                        .options(GoogleGenAiChatOptions.builder().model("m").build())
                        .build();
            }
            default -> {
                server.otherwise(Reply.status(200, OPENAI));
                return Clients.chat(server, 0);
            }
        }
    }

    private static Reply events(String lines) {
        String body = lines.lines()
                .map(json -> (json.startsWith("{\"type\"") ? "event: " + json.split("\"", -1)[3] + "\n" : "") + "data: "
                        + json + "\n\n")
                .collect(Collectors.joining());
        return (request, exchange) -> {
            exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        };
    }

    @ParameterizedTest
    @EnumSource
    void aLanguageModelReturnsTheAnswer(Provider provider) {
        assertThat(LarchModels.languageModel(model(provider, false)).reply("Be kind.", "I keep bees."))
                .isEqualTo("Nice bees.");
    }

    @ParameterizedTest
    @CsvSource({"ANTHROPIC, false", "ANTHROPIC, true", "GOOGLE, false", "GOOGLE, true", "OPENAI, false"})
    void onlyTheAnswerIsStoredByEitherAdvisor(Provider provider, boolean streaming) {
        ChatClient chat = ChatClient.create(model(provider, streaming));
        Map<String, Advisor> advisors = Map.of(
                "ada", LarchMemoryAdvisor.of(larch),
                "bob",
                        MessageChatMemoryAdvisor.builder(LarchChatMemory.of(larch.space("bob")))
                                .build());
        advisors.forEach((user, advisor) -> {
            ChatClient.ChatClientRequestSpec request =
                    chat.prompt("I keep bees.").advisors(advisor).advisors(LarchMemoryAdvisor.ids(user, "monday"));
            Clients.reply(request, streaming);

            assertThat(larch.space(user).list(Filter.all()).map(Memory::text))
                    .as(user)
                    .containsExactly("I keep bees.", "Nice bees.");
        });
    }
}
