import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.larch.Larch;
import dev.larch.langchain4j.ConversationId;
import dev.larch.langchain4j.LarchEmbeddingStore;
import dev.larch.langchain4j.LarchMemory;
import dev.larch.langchain4j.LarchModels;
import dev.larch.onnx.OnnxEmbedder;
import java.nio.file.Path;
import java.util.List;

/** Says a text in a new conversation and in an old one, and prints whether the model got to know the user's city. */
public final class LangChain4jAgent {
    interface Assistant {
        String chat(@MemoryId ConversationId id, @UserMessage String message);
    }

    /** Takes a folder and the text. */
    public static void main(String[] args) {
        ChatModel model = new ChatModel() {
            @Override
            public ChatResponse doChat(ChatRequest request) {
                boolean knows = request.messages().toString().contains("Lisbon");
                return ChatResponse.builder()
                        .aiMessage(AiMessage.from(knows ? "Known." : "Unknown."))
                        .build();
            }
        };
        OnnxEmbedder embedder = new OnnxEmbedder();
        try (Larch larch = Larch.builder()
                .embedder(embedder)
                .summarizer(LarchModels.languageModel(model).summarizer())
                .open(Path.of(args[0]))) {
            LarchMemory memory = LarchMemory.of(larch).windowTokens(2_000).recallTokens(500);
            System.out.println(
                    "window " + memory.get(new ConversationId("ada", "old")).messages());
            Assistant assistant = AiServices.builder(Assistant.class)
                    .chatModel(model)
                    .chatMemoryProvider(memory)
                    .contentRetriever(memory.retriever())
                    .tools(memory.tools())
                    .build();
            for (String conversation : List.of(args[1], "old")) {
                System.out.println(
                        conversation + ": " + assistant.chat(new ConversationId("ada", conversation), args[1]));
            }

            LarchEmbeddingStore store = LarchEmbeddingStore.of(larch.space("documents"));
            Embedding vector = Embedding.from(embedder.embedQuery(args[1]));
            store.add(vector, TextSegment.from(args[1]));
            store.search(EmbeddingSearchRequest.builder().queryEmbedding(vector).build())
                    .matches()
                    .forEach(match ->
                            System.out.println("found " + match.embedded().text()));
        }
    }
}
