import dev.larch.Larch;
import dev.larch.spring.LarchChatMemory;
import dev.larch.spring.LarchMemoryAdvisor;
import dev.larch.spring.autoconfigure.LarchAutoConfiguration;
import java.util.List;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.document.Document;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;

/** As {@link LangChain4jAgent}, with Boot's properties and beans. */
@ImportAutoConfiguration(LarchAutoConfiguration.class)
public final class SpringAgent {
    /** Takes a folder and the text. */
    public static void main(String[] args) {
        ChatModel model = prompt -> new ChatResponse(List.of(
                new Generation(new AssistantMessage(prompt.getContents().contains("Lisbon") ? "Known." : "Unknown."))));
        try (ConfigurableApplicationContext context = SpringApplication.run(
                SpringAgent.class,
                "--larch.directory=" + args[0],
                "--larch.vector-store=documents",
                "--larch.recall-tokens=500",
                "--spring.main.web-application-type=none",
                "--spring.main.banner-mode=off",
                "--logging.level.root=off")) {
            LarchChatMemory.of(context.getBean(Larch.class).space("ada"))
                    .get("old")
                    .forEach(message ->
                            System.out.println("window " + message.getMessageType() + " " + message.getText()));
            ChatClient chat = ChatClient.builder(model)
                    .defaultAdvisors(context.getBean(LarchMemoryAdvisor.class))
                    .build();
            for (String conversation : List.of(args[1], "old")) {
                System.out.println(conversation + ": "
                        + chat.prompt(args[1])
                                .advisors(LarchMemoryAdvisor.ids("ada", conversation))
                                .call()
                                .content());
            }

            VectorStore store = context.getBean(VectorStore.class);
            store.add(List.of(new Document(args[1])));
            store.similaritySearch(args[1]).forEach(found -> System.out.println("found " + found.getText()));
        }
    }
}
