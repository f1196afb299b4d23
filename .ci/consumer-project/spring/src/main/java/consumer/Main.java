package consumer;

import dev.larch.Larch;
import dev.larch.spring.LarchMemoryAdvisor;
import java.util.List;
import java.util.UUID;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** Sends a text in a new conversation, to a model that prints its prompt. */
@SpringBootApplication
public class Main {
    public static void main(String[] args) {
        ChatModel printing = prompt -> {
            System.out.println(prompt.getContents());
            return new ChatResponse(List.of(new Generation(new AssistantMessage("Noted."))));
        };
        try (ConfigurableApplicationContext context =
                SpringApplication.run(Main.class, "--larch.directory=" + args[0])) {
            ChatClient chat = ChatClient.builder(printing)
                    .defaultAdvisors(context.getBean(LarchMemoryAdvisor.class))
                    .build();
            chat.prompt(args[1])
                    .advisors(LarchMemoryAdvisor.ids("ada", UUID.randomUUID()))
                    .call()
                    .content();
            System.out.println("storage: "
                    + context.getBean(Larch.class).space("ada").stats().storage());
        }
    }
}
