package consumer;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import dev.larch.Larch;
import dev.larch.langchain4j.ConversationId;
import dev.larch.langchain4j.LarchMemory;
import java.nio.file.Path;
import java.util.UUID;

/** Sends a text in a new conversation, to a model that prints its prompt. */
public final class Main {
    interface Assistant {
        String chat(@MemoryId ConversationId id, @UserMessage String message);
    }

    public static void main(String[] args) {
        ChatModel printing = new ChatModel() {
            @Override
            public ChatResponse doChat(ChatRequest request) {
                System.out.println(ChatMessageSerializer.messagesToJson(request.messages()));
                return ChatResponse.builder()
                        .aiMessage(AiMessage.from("Noted."))
                        .build();
            }
        };
        try (Larch larch = Larch.open(Path.of(args[0]))) {
            LarchMemory memory = LarchMemory.of(larch);
            Assistant assistant = AiServices.builder(Assistant.class)
                    .chatModel(printing)
                    .chatMemoryProvider(memory)
                    .contentRetriever(memory.retriever())
                    .build();
            assistant.chat(new ConversationId("ada", UUID.randomUUID().toString()), args[1]);
            System.out.println("storage: " + larch.space("ada").stats().storage());
        }
    }
}
