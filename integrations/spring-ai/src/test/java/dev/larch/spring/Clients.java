package dev.larch.spring;

import dev.larch.testing.ScriptedServer;
import java.util.stream.Collectors;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.openai.OpenAiEmbeddingModel;
import org.springframework.ai.openai.OpenAiEmbeddingOptions;

/** The framework's real clients, pointed at a scripted server. */
public final class Clients {
    private Clients() {}

    public static ChatModel chat(ScriptedServer server, int retries) {
        return OpenAiChatModel.builder()
                .options(OpenAiChatOptions.builder()
                        .baseUrl(server.url().toString())
                        .apiKey("none")
                        .model("scripted")
                        .maxRetries(retries)
                        .build())
                .build();
    }

    public static EmbeddingModel embedding(ScriptedServer server) {
        return OpenAiEmbeddingModel.builder()
                .options(OpenAiEmbeddingOptions.builder()
                        .baseUrl(server.url().toString())
                        .apiKey("none")
                        .model("scripted")
                        .build())
                .build();
    }

    static String reply(ChatClient.ChatClientRequestSpec request, boolean streaming) {
        return streaming
                ? request.stream().content().collect(Collectors.joining()).block()
                : request.call().content();
    }
}
