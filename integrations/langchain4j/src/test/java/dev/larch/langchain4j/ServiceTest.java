package dev.larch.langchain4j;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.TokenStream;
import dev.larch.Filter;
import dev.larch.Larch;
import dev.larch.MemorySpace;
import dev.larch.testing.ScriptedServer;
import dev.larch.testing.WordEmbedder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;

/** Real AI services over the framework's real HTTP client, judged by the prompts that the server receives. */
abstract class ServiceTest {
    interface Assistant {
        @dev.langchain4j.service.SystemMessage("You are Sprig.")
        String chat(@MemoryId Object user, @dev.langchain4j.service.UserMessage String message);

        CompletableFuture<String> later(@MemoryId Object user, @dev.langchain4j.service.UserMessage String message);

        Result<String> cited(@MemoryId Object user, @dev.langchain4j.service.UserMessage String message);

        TokenStream stream(@MemoryId Object user, @dev.langchain4j.service.UserMessage String message);
    }

    final ScriptedServer server = new ScriptedServer();
    final Larch larch = Larch.builder().embedder(new WordEmbedder()).inMemory();
    final MemorySpace ada = larch.space("ada");
    final LarchMemory memory = LarchMemory.of(larch);

    @AfterEach
    void close() {
        server.close();
        larch.close();
    }

    AiServices<Assistant> service(LarchMemory memory) {
        return service(Assistant.class, memory);
    }

    <T> AiServices<T> service(Class<T> type, LarchMemory memory) {
        String url = server.url().toString();
        return AiServices.builder(type)
                .chatModel(OpenAiChatModel.builder()
                        .baseUrl(url)
                        .modelName("scripted")
                        .maxRetries(0)
                        .build())
                .streamingChatModel(OpenAiStreamingChatModel.builder()
                        .baseUrl(url)
                        .modelName("scripted")
                        .build())
                .chatMemoryProvider(memory)
                .contentRetriever(memory.retriever());
    }

    static String streamed(TokenStream stream) {
        CompletableFuture<String> reply = new CompletableFuture<>();
        stream.onPartialResponse(piece -> {})
                .onCompleteResponse(
                        response -> reply.complete(response.aiMessage().text()))
                .onError(reply::completeExceptionally)
                .start();
        return reply.orTimeout(2, TimeUnit.MINUTES).join();
    }

    List<String> stored() {
        return ada.list(Filter.all())
                .map(kept -> kept.text() + new String(kept.payload().orElse(new byte[0]), UTF_8))
                .toList();
    }
}
