package dev.larch.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.spring.LarchMemoryAdvisor;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Map;
import java.util.UUID;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.annotation.Bean;

/** A Spring Boot agent that answers each line of standard input, and remembers from one run to the next. */
@SpringBootApplication(proxyBeanMethods = false)
public class SpringBootAgent {
    /** Takes an OpenAI-compatible URL, a model's name and the store's directory. The key is in LARCH_API_KEY. */
    public static void main(String[] args) {
        if (args.length != 3) {
            System.err.println("Usage: SpringBootAgent URL MODEL DIRECTORY");
            System.exit(2);
        }
        new SpringApplicationBuilder(SpringBootAgent.class)
                .properties(Map.of(
                        "spring.ai.openai.base-url", args[0],
                        "spring.ai.openai.chat.model", args[1],
                        "spring.ai.openai.api-key", "${LARCH_API_KEY:none}",
                        "larch.directory", args[2]))
                .run()
                .close();
    }

    @Bean
    CommandLineRunner chat(ChatClient.Builder builder, LarchMemoryAdvisor memory) {
        ChatClient chat = builder.defaultAdvisors(memory).build();
        // Each run is a new conversation of the same user.
        UUID conversation = UUID.randomUUID();

        return args -> new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .filter(line -> !line.isBlank())
                .map(line -> chat.prompt(line)
                        .advisors(LarchMemoryAdvisor.ids("ada", conversation))
                        .call()
                        .content())
                .forEach(System.out::println);
    }
}
