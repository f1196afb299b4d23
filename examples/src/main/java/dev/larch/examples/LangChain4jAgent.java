package dev.larch.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import dev.larch.Larch;
import dev.larch.langchain4j.LarchMemory;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;

/** A LangChain4j agent that answers each line of standard input, and remembers from one run to the next. */
public final class LangChain4jAgent {
    private LangChain4jAgent() {}

    interface Assistant {
        String chat(@MemoryId String user, @UserMessage String message);
    }

    /** Takes an OpenAI-compatible URL, a model's name and the store's directory. The key is in LARCH_API_KEY. */
    public static void main(String[] args) {
        if (args.length != 3) {
            System.err.println("Usage: LangChain4jAgent URL MODEL DIRECTORY");
            System.exit(2);
        }
        ChatModel chatModel = OpenAiChatModel.builder()
                .baseUrl(args[0])
                .modelName(args[1])
                .apiKey(System.getenv("LARCH_API_KEY"))
                .build();

        try (Larch larch = Larch.open(Path.of(args[2]))) {
            LarchMemory memory = LarchMemory.of(larch);
            Assistant assistant = AiServices.builder(Assistant.class)
                    .chatModel(chatModel)
                    .chatMemoryProvider(memory)
                    .contentRetriever(memory.retriever())
                    .registerListeners(memory.listeners())
                    .build();

            new BufferedReader(new InputStreamReader(System.in, UTF_8))
                    .lines()
                    .filter(line -> !line.isBlank())
                    .forEach(line -> System.out.println(assistant.chat("ada", line)));
        }
    }
}
